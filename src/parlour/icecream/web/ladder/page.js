/** The page of puzzles: the ladder with its stars, and under it those for paper. */

import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { t } from "../../../shell/web/texts.js";
import { showNumbered } from "../coach/puzzles.js";
import { puzzleName } from "../words.js";
import { playPuzzle, puzzleStars } from "./play.js";

export const load = () => call("choices", { game: "icecream" });

/** @param {Parlour.LadderView} ladder */
export function show({ chapters, next, endless, steps }) {
  document.querySelectorAll(".chapter").forEach((section, at) => {
    const { puzzles } = chapters[at];
    section.toggleAttribute(
      "data-done",
      puzzles.every(({ stars }) => stars > 0),
    );
    fill(
      find("ol", section),
      puzzles.map((puzzle) => h("li", {}, rung(puzzle, next))),
    );
  });
  fill(find("#next span"), next ? puzzleName(next) : t("Endless puzzles"));
  if (endless) fill(find("#reached"), t("Best: step {step} of {steps}", { step: endless, steps }));
  onTap("#next", () => playPuzzle(next));
  onTap("#endless", () => playPuzzle(null));
  const count = chapters.flatMap(({ puzzles }) => puzzles).length;
  onTap("#send", async () =>
    (await import("../../../shell/web/challenge.js")).sendPuzzle("icecream", count),
  );
  find("#to-paper").addEventListener("click", () => {
    find("#on-paper").scrollIntoView();
    find("#rising a").focus();
  });
  return showNumbered();
}

/**
 * @param {Parlour.StarsView} puzzle
 * @param {number | null} next
 */
function rung({ number, stars, unaided }, next) {
  const earned = puzzleStars(stars, unaided);
  const looks = {
    class: "rung",
    "data-solved": stars > 0,
    "aria-current": number === next && "step",
    "aria-label": `${puzzleName(number)}: ${earned.ariaLabel}`,
  };
  return h(
    "button",
    { ...looks, type: "button", onclick: () => playPuzzle(number) },
    number,
    earned,
  );
}
