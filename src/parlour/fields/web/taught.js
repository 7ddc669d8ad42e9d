/** The ways to the lesson and to a chapter's idea, which are loaded only for one who is to see them. */

import { recall, remember } from "../../shell/web/memory.js";
import { screenSignal } from "../../shell/web/screen.js";

const TAUGHT = "fields.taught";

export const isTaught = () => recall(TAUGHT, /** @type {boolean} */ (false));
export const markTaught = () => remember(TAUGHT, true);

async function teach() {
  const screen = screenSignal();
  const lesson = await import("./lesson.js");
  return !screen.aborted && lesson.teach();
}

/** @returns {Promise<boolean>} whether to go on to the game */
export const teachOnce = async () => isTaught() || teach();

/** @param {Parlour.Rung} rung */
export async function showIdea(rung) {
  const screen = screenSignal();
  const { openExample } = await import("./example.js");
  if (!screen.aborted) openExample(rung);
}

/** Bring to life the button in the game's help. */
export function offerLesson() {
  const again = document.getElementById("show-lesson");
  if (!again) return;
  again.hidden = false;
  again.onclick = () => {
    again.closest("dialog")?.close();
    teach();
  };
}
