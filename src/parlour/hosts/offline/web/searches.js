/**
 * The second Python, which does slow work while the first goes on answering moves. It takes about
 * 90 MiB, so it lives only while it is needed.
 */

import { Python } from "./python.js";

/** Work guessed to take more seconds than this is a large table or workbook. */
const LONG = 5;
const LONGEST_IDLE = 60_000;

const searches = new Python("searches");
let hadLongWork = false;
let working = 0;
let idle = 0;

/**
 * See `Bridge.hand_over`.
 * @param {Uint8Array} work
 * @param {number} seconds
 */
export async function handOver(work, seconds) {
  hadLongWork ||= seconds > LONG;
  working++;
  clearTimeout(idle);
  try {
    return await searches.ask(work);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (!["Stopped", "Interrupted", "Outdated"].includes(name)) reportError(error);
    return new Uint8Array();
  } finally {
    if (--working === 0) idle = setTimeout(stopSearches, LONGEST_IDLE);
  }
}

/** It starts again when it is next needed. */
export function stopSearches() {
  searches.stop();
  hadLongWork = false;
}

// Nobody waits for long work once its screen is left, and only a new worker gives back its memory.
addEventListener("screen", () => hadLongWork && stopSearches());
