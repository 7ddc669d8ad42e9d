/** The way to a puzzle, and the stars that it earns. */

import { set } from "../../../shell/web/dom.js";
import { startGame } from "../../../shell/web/navigation.js";
import { t } from "../../../shell/web/texts.js";
import { stars } from "../../../shell/web/widgets.js";

/**
 * Carry on with a puzzle if it was left unfinished, or else start it.
 * @param {number | null} number null for an endless one
 * @param {{replace?: boolean}} [how]
 */
export function playPuzzle(number, how) {
  return startGame({ game: "icecream", ...(number ? { puzzle: number } : { endless: true }) }, how);
}

/**
 * @param {number} earned
 * @param {number} unaided how many of them took no hint, and no look at the answer
 */
export function puzzleStars(earned, unaided) {
  const row = stars(earned);
  for (const star of [...row.children].slice(unaided, earned)) set(star, { "data-aided": true });
  if (unaided < earned) row.ariaLabel = `${row.ariaLabel}, ${t("with help")}`;
  return row;
}
