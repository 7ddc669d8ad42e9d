/** The one way in which pages ask for anything, whatever carries it. */

import { pause } from "./dom.js";
import { send, unreachable } from "./http.js";
import { toast } from "./notices.js";
import { OPERATIONS } from "./operations.js";
import { Problem } from "./problem.js";
import { screenSignal } from "./screen.js";
import { t } from "./texts.js";
import { confirm } from "./widgets.js";

const USUAL_SECONDS = 10;
const LONGEST_WAIT = 4000;
const SUPERSEDED = 412;

/** The profile whom this document shows. A server does nothing that is asked for any other. */
export const asker = { tag: "", onSuperseded() {} };

/**
 * What stands in for HTTP where there is no server: the module that `<html data-transport>` names.
 * @typedef {object} Transport
 * @property {(operation: string) => Promise<void>} ready resolves once it can answer; no time limit runs till then
 * @property {(operation: string, given: object, signal: AbortSignal) => Promise<unknown>} send
 */

const { transport: module } = document.documentElement.dataset;
/** @type {Promise<Transport> | null} */
const transport = module ? import(`../../${module}`) : null;

/**
 * @template {string} O
 * @typedef {O extends keyof Parlour.Operations ? Parlour.Operations[O] : {arguments: object, answer: unknown}} Signature
 */
/**
 * What a game shapes, such as its coach's answer, is typed by whoever asks for it.
 * @template {string} O
 * @typedef {Record<string, unknown> extends Signature<O>["answer"] ? any : Signature<O>["answer"]} Answer
 */

/**
 * @typedef {object} Manner
 * @property {boolean} [once] make one try, and say nothing if it fails
 * @property {boolean} [outlasts] go on after the player has left the screen
 */

/**
 * Resolves with the answer, or rejects with a `Problem`. Like a request of a page that has been
 * closed, it does neither once the player has left the screen.
 * @template {string} O
 * @param {O} operation
 * @param {Signature<O>["arguments"]} [given]
 * @param {Manner} [manner]
 * @returns {Promise<Answer<O>>}
 */
export async function call(operation, given = {}, { once, outlasts } = {}) {
  const left = outlasts ? undefined : screenSignal();
  // The static site has no operation for the choice of a language, which its transport keeps.
  const { route, spread, ticketed, ...traits } = OPERATIONS[operation] ?? {};
  const sent = ticketed ? { ...given, ticket: newTicket() } : given;
  const tag = operation === "profiles" ? "" : asker.tag;
  const carrier = transport && (await transport);
  if (carrier) await carrier.ready(operation);
  return /** @type {Promise<any>} */ (
    persist(
      (signal) =>
        carrier ? carrier.send(operation, sent, signal) : send(route, spread, sent, signal, tag),
      { ...traits, once, left },
    )
  );
}

/** The time and then chance, in hexadecimal. See `parlour.core.play.starts._ticketed_id`. */
function newTicket() {
  const words = Uint32Array.of(Date.now() / 1000, ...crypto.getRandomValues(new Uint32Array(2)));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * Give work a time limit, and try it again when it gets no answer: unasked if it `repeats`.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @param {{repeats?: boolean, seconds?: number, once?: boolean, left?: AbortSignal}} manner
 * @returns {Promise<T>}
 */
export async function persist(work, { repeats, seconds = USUAL_SECONDS, once, left }) {
  /** @type {(() => void) | undefined} */
  let hide;
  try {
    for (let wait = 250; !left?.aborted; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      try {
        const answer = await within(seconds, work);
        if (!left?.aborted) return answer;
      } catch (error) {
        if (left?.aborted) break;
        if (error instanceof Problem && error.status === SUPERSEDED) {
          asker.onSuperseded();
          break;
        }
        if (once || !(error instanceof Problem)) throw error;
        if (repeats && error.passing) {
          hide ??= toast(t("{problem} Trying again…", { problem: error.message }), {
            lasting: true,
          });
          await pause(wait);
        } else if (error.status !== 0) {
          throw error;
        } else if (!(await confirm(t("No answer"), error.message, t("Try again")))) {
          throw Object.assign(error, { told: true });
        }
      }
    }
  } finally {
    hide?.();
  }
  return new Promise(() => {});
}

/**
 * By a timer, as Safari before 16 has no `AbortSignal.timeout`.
 * @template T
 * @param {number} seconds
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T>}
 */
function within(seconds, work) {
  const limit = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(transport ? new Problem(t("This is taking too long."), 0) : unreachable());
      limit.abort();
    }, seconds * 1000);
    work(limit.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
