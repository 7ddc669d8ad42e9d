/** Hints in steps, shown on the table's note. */

import { complain } from "../../shell/api.js";
import { t } from "../../shell/texts.js";
import { button } from "../../shell/widgets.js";

/**
 * @param {import("../pieces.js").Session} session
 * @param {import("../draft.js").Draft} draft
 * @param {import("../note.js").Note} note
 * @returns {HTMLElement}
 */
export function hintButton(session, draft, note) {
  const ask = () =>
    session
      .ask({ topic: "hint", step: 1, draft: draft.text })
      .then((hint) => note.show("hint", [JSON.stringify(hint)]), complain);
  return button(t("Hint"), ask, { icon: "hint", kind: "square" });
}
