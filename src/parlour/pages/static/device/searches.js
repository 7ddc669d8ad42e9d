/** The second Python, which does slow work while the first goes on answering moves. */

import { Python } from "./python.js";

/** Work guessed to take more seconds than this is a large table or workbook. */
const LONG = 5;
/** The board gets the processor first. */
const HEAD_START = 1500;

const searches = new Python("searches");
let hadLongWork = false;

/** So that the first hint does not wait for a Python to start. */
export function prepareSearches() {
  setTimeout(() => searches.start().catch(() => {}), HEAD_START);
}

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
