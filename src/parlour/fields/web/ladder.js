/** The page of the ladder's chapters, and the endless puzzles after them. */

import { call } from "../../shell/web/call.js";
import { fill, find, onTap, set } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { earnedStars } from "./awards.js";
import { playPuzzle } from "./starting.js";
import { offerLesson } from "./taught.js";

export const load = () => call("choices", { game: "fields" });

/** @param {Parlour.FieldsChoices} choices */
export function show({ ladder, puzzle, endless, step }) {
  for (const [i, rung] of [...document.querySelectorAll(".rung")].entries()) {
    set(rung, { "aria-current": i + 1 === puzzle ? "step" : null });
    onTap(rung, () => playPuzzle(i + 1));
    if (ladder[i].stars > 0) rung.after(earnedStars(ladder[i]));
  }
  const solved = ladder.filter(({ stars }) => stars > 0).length;
  find("#solved").append(t("{part} of {whole}", { part: solved, whole: ladder.length }));
  const next = puzzle ? t("Puzzle {number}", { number: puzzle }) : t("Endless puzzles");
  fill(find("#next-puzzle span"), next);
  onTap("#next-puzzle", () => playPuzzle(puzzle));
  onTap("#endless", () => playPuzzle(null));
  onTap("#send", async () =>
    (await import("../../shell/web/challenge.js")).sendPuzzle("fields", ladder.length),
  );
  /** @type {HTMLProgressElement} */
  const height = find("#height");
  height.value = endless;
  fill(find("#step"), t("Step {step} of {steps}", { step, steps: height.max }));
  offerLesson();
}
