import { fill, find } from "../../../shell/web/dom.js";
import { Problem } from "../../../shell/web/problem.js";

/**
 * Shows a refusal where it stays until the next try.
 * @param {string} where
 * @param {() => Promise<void>} work
 * @param {{keep?: boolean}} [options] whether the work is no new try, so that a refusal there stays
 */
export async function explaining(where, work, { keep = false } = {}) {
  const place = keep ? find(where) : fill(find(where));
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(place, error.message);
  }
}
