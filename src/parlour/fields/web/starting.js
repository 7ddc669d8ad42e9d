/** Starting a game of Connect the Fields from any page. */

import { call } from "../../shell/web/call.js";
import { enterGame } from "../../shell/web/navigation.js";

/**
 * A run that has cleared the board before goes on to this one.
 * @param {Parlour.FieldsOptions} options
 * @param {{replace?: boolean}} [how]
 * @returns {Promise<void>}
 */
export async function play(options, how) {
  const view = await call("start", { game: "fields", options: { ...options }, carry_on: true });
  if (view.status === "cleared") {
    // Hints count for a whole game, so after one the next board's stars get a new game.
    const action = view.hinted ? { stop: true } : { next: true };
    await call("move", { id: view.id, turn: view.turn, action });
    if (view.hinted) return play(options, how);
  }
  await enterGame(view, how);
}

/** @param {number | null} puzzle of the ladder, or null for the endless ones that follow it */
export const playPuzzle = (puzzle) => play(puzzle ? { puzzle } : { endless: true });

/**
 * At the board with which that game ended. It keeps the board's source, and any help had.
 * @param {{id: string}} ended
 * @param {{practice?: boolean}} [options]
 */
export const anotherGo = ({ id }, options = {}) =>
  /** @type {Promise<import("./words.js").View>} */ (call("again", { id, options }));
