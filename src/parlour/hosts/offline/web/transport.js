/** Carries operations to `parlour.core.app` in a worker, where there is no server. */

import { remember } from "../../../shell/web/memory.js";
import { OPERATIONS } from "../../../shell/web/operations.js";
import { Problem } from "../../../shell/web/problem.js";
import { language, t } from "../../../shell/web/texts.js";
import { application } from "./application.js";
import { offerInstalling } from "./install.js";
import { keepOffline, updateAtHome } from "./offline.js";
import { stopSearches } from "./searches.js";
import { startUp } from "./starting.js";

/** These begin something worth keeping. */
const BEGINNINGS = ["start", "open_daily", "load", "make_class_by_link", "give_name"];

let askedToPersist = false;
const started = startUp(application);
started.then(keepOffline);
updateAtHome();
offerInstalling();
started.then(async () => (await import("./at-risk.js")).warnAtHome());

/** @param {string} [operation] */
export const ready = async (operation) => (operation === "choose_language" ? undefined : started);

/**
 * @param {string} operation
 * @param {{data?: Blob} & Record<string, unknown>} given
 * @param {AbortSignal} overdue
 */
export async function send(operation, { data, ...given }, overdue) {
  // For `arrival.js`.
  if (operation === "choose_language") return remember("language", given.language);
  // A search that has hung would hold up every later one.
  overdue.addEventListener("abort", () => {
    application.interruptKernel();
    stopSearches();
  });
  const present = Object.entries(given).filter(([, value]) => value != null);
  const written = JSON.stringify(Object.fromEntries(present));
  const file = data && (await read(data));
  const [status, body] = await application.ask(operation, written, language, file).catch(failed);
  if (status !== 200) throw new Problem(body, status);
  if (BEGINNINGS.includes(operation)) askToPersist();
  return OPERATIONS[operation].file ? new Blob([body]) : JSON.parse(body);
}

/** @param {Blob} file */
function read(file) {
  return file.arrayBuffer().catch(() => {
    throw new Problem(t("That file cannot be read. Choose it again."), 422);
  });
}

/**
 * @param {Error} error
 * @returns {never}
 */
function failed(error) {
  reportError(error);
  throw new Problem(t("Something went wrong in Parlour."), 500);
}

/** Otherwise a browser that is short of space may delete the games unasked. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}
