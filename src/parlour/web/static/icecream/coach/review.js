/** The review of a revealed code. */

import { complain } from "../../shell/api.js";
import { t } from "../../shell/texts.js";
import { openDialog } from "../../shell/widgets.js";

/** @param {import("../pieces.js").Session} session */
export function openReview(session) {
  session
    .ask({ topic: "review" })
    .then((review) => openDialog(t("Review"), JSON.stringify(review)), complain);
}
