import { toast } from "./notices.js";

/** A refusal, or no answer. One that nobody catches is shown to the player. */
export class Problem extends Error {
  /** Whether the player knows of it already. */
  told = false;

  /**
   * @param {string} detail in plain words, in the player's language
   * @param {number} status as in HTTP; 0 if there was no answer
   */
  constructor(detail, status) {
    super(detail);
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return [0, 429, 500, 502, 503, 504].includes(this.status);
  }
}

/**
 * Show a refusal to the player. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Problem)) throw error;
  if (!error.told) toast(error.message);
}

/**
 * Do what a form asks, and keep any refusal on show beside it.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function refusing(place, work) {
  try {
    place.textContent = "";
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.textContent = error.message;
  }
}
