/** Asking the server. */

import { pause } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./texts.js";

const TIMEOUT = 10_000;
const LONGEST_WAIT = 4000;

export class Problem extends Error {
  /**
   * @param {string} detail in plain words, in the player's language
   * @param {number} status 0 if there was no answer
   */
  constructor(detail, status) {
    super(detail);
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * One request. Rejects with a `Problem`.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, signal) {
  const unreachable = t("The server cannot be reached.");
  let response;
  let answer;
  try {
    const headers = body === undefined ? undefined : { "Content-Type": "application/json" };
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Problem(unreachable, 0);
  }
  if (!response.ok) throw new Problem(answer?.detail ?? unreachable, response.status);
  return answer;
}

/**
 * A request that is safe to repeat, repeated until the server gives its verdict.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function insist(method, path, body) {
  /** @type {(() => void) | undefined} */
  let hide;
  try {
    for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      try {
        return await request(method, path, body, AbortSignal.timeout(TIMEOUT));
      } catch (error) {
        if (!(error instanceof Problem && error.passing)) throw error;
        hide ??= toast(t("{problem} Trying again…", { problem: error.message }), { lasting: true });
        await pause(wait);
      }
    }
  } finally {
    hide?.();
  }
}

/**
 * Show a refusal to the player. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Problem)) throw error;
  toast(error.message);
}

let leaving = false;
addEventListener("pageshow", () => {
  leaving = false;
});

/**
 * Start a game and go to it. A second tap while the first is on its way starts no second game.
 * @param {object} options
 * @param {string} [path]
 */
export async function startGame(options, path = "/api/games") {
  if (leaving) return;
  leaving = true;
  try {
    const view = await request("POST", path, options);
    location.assign(`/games/${view.id}`);
  } catch (error) {
    leaving = false;
    complain(error);
  }
}
