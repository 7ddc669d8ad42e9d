/** The way to a puzzle, and the stars that it earns. */

import { gamePath } from "../../shell/addresses.js";
import { call } from "../../shell/call.js";
import { set } from "../../shell/dom.js";
import { go, startGame } from "../../shell/navigation.js";
import { t } from "../../shell/texts.js";
import { stars } from "../../shell/widgets.js";

/**
 * Carry on with a puzzle if it was left unfinished, or else start it.
 * @param {number | null} number null for an endless one
 * @param {{replace?: boolean}} [how]
 */
export async function playPuzzle(number, how) {
  const begun = (await call("history")).find(
    ({ game, over, room, summary }) =>
      game === "icecream" && !over && !room && summary.puzzle === number,
  );
  if (begun) return go(gamePath(begun), how);
  return startGame({ game: "icecream", ...(number ? { puzzle: number } : { endless: true }) }, how);
}

/**
 * @param {number} earned
 * @param {boolean} aided whether the reasoning was watched
 */
export function puzzleStars(earned, aided) {
  const row = stars(earned);
  if (!aided || !earned) return row;
  return set(row, { "data-aided": true, "aria-label": `${row.ariaLabel}, ${t("with hints")}` });
}
