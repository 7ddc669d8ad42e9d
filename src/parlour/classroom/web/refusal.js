import { Problem } from "../../shell/web/problem.js";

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
