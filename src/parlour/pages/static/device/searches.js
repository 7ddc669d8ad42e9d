/**
 * The second Python, which does slow work while the first goes on answering moves. It takes over
 * 100 MiB, so it starts only when it is needed.
 */

import { Python } from "./python.js";

/** Work guessed to take more seconds than this is a large table or workbook. */
const LONG = 5;

const searches = new Python("searches");
let hadLongWork = false;

/**
 * See `Bridge.hand_over`.
 * @param {Uint8Array} work
 * @param {number} seconds
 */
export async function handOver(work, seconds) {
  hadLongWork ||= seconds > LONG;
  try {
    return await searches.ask(work);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (!["Stopped", "Interrupted", "Outdated"].includes(name)) reportError(error);
    return new Uint8Array();
  }
}

/** It starts again when it is next needed. */
export function stopSearches() {
  searches.stop();
  hadLongWork = false;
}

// Nobody waits for long work once its screen is left, and only a new worker gives back its memory.
addEventListener("screen", () => hadLongWork && stopSearches());
