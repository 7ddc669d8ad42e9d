/** A hand-in's link, opened by the teacher. It leads on to its homework. */

import { roomPath } from "../../../shell/web/addresses.js";
import { call } from "../../../shell/web/call.js";
import { fill, find } from "../../../shell/web/dom.js";
import { go, reload } from "../../../shell/web/navigation.js";
import { toast } from "../../../shell/web/notices.js";
import { Problem } from "../../../shell/web/problem.js";
import { accountOf } from "./hand-ins.js";

/**
 * @param {URL} url
 * @returns {Promise<Parlour.HandInsTaken>}
 */
export const load = ({ hash }) =>
  call("take_hand_ins", { text: `/link/${hash || "#"}` }).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return { taken: [], refused: [error.message] };
  });

/**
 * @param {Parlour.HandInsTaken} result
 * @param {AbortSignal} signal
 */
export async function show({ taken, refused }, signal) {
  // Another link, opened in the same tab, differs only after its `#`.
  addEventListener("hashchange", reload, { signal });
  fill(find("#why"), refused[0]);
  find("#refused").hidden = taken.length > 0;
  if (taken.length === 0) return;
  await go(roomPath(taken[0].homework, "class"), { replace: true });
  toast(accountOf(taken).join(" "));
}
