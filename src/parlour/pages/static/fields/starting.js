/** Starting a game of Connect the Fields from any page. */

import { startGame } from "../shell/navigation.js";

/**
 * @param {Parlour.FieldsOptions} options
 * @param {{replace?: boolean}} [how]
 */
export const play = (options, how) => startGame({ game: "fields", ...options }, how);

/** @param {number | null} puzzle of the ladder, or null for the endless ones that follow it */
export const playPuzzle = (puzzle) => play(puzzle ? { puzzle } : { endless: true });
