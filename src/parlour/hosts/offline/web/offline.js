/** The page's side of `service-worker.js`: keeping the site for offline play, and updating it. */

import { address, ROOT } from "../../../shell/web/addresses.js";
import { pause } from "../../../shell/web/dom.js";
import { BUILD } from "./python.js";

const LONGEST_WAIT = 60_000;
const CHECK_EVERY = 60 * 60 * 1000;

/** Missing on plain HTTP, and out of reach where a site may store nothing. */
const workers = (() => {
  try {
    return navigator.serviceWorker ?? null;
  } catch {
    return null;
  }
})();

export const isKeptHere = () => Boolean(workers?.controller);
const isHome = () => new URL(".", location.href).href === ROOT;

/** Goes on until every file is kept, however often the connection breaks. */
export async function keepOffline() {
  if (!workers) return;
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
    try {
      const registration = await register(workers);
      if (await isKept(registration)) {
        document.documentElement.dataset.offline = "ready";
        return watchForUpdates(registration);
      }
    } catch (error) {
      // Anything but a failed download means that this browser or host does not allow it.
      if (!(error instanceof TypeError)) return;
    }
    const back = new Promise((resolve) => addEventListener("online", resolve, { once: true }));
    await Promise.race([pause(wait), back]);
  }
}

/** An update waits for the player to come to the home page, where nothing is in play. */
export function updateAtHome() {
  addEventListener("screen", update);
  update();
}

async function update() {
  // `updating.html` comes back with this hash if it has failed.
  if (!workers?.controller || !isHome() || location.hash === "#update-later") return;
  const waiting = (await workers.getRegistration(ROOT))?.waiting;
  const isDue = waiting && (await ask(waiting, "isAlone")) && isHome();
  if (isDue) location.replace(address("updating.html"));
}

/** @param {ServiceWorkerContainer} container */
async function register(container) {
  // With no network, registering again may fail though all is in place.
  const known = await container.getRegistration(ROOT);
  if (known?.scope === ROOT && known.active) return known;
  return container.register(address("service-worker.js"), { updateViaCache: "none" });
}

/** @param {ServiceWorkerRegistration} registration */
async function isKept(registration) {
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  // A page that did not come through the service worker may be of another build.
  if (worker?.state !== "activated" || (await ask(worker, "keepAll")) !== BUILD) return false;
  await ask(worker, "claim");
  return true;
}

/**
 * Browsers look when a document is loaded, but an installed app keeps one for weeks.
 * @param {ServiceWorkerRegistration} registration
 */
function watchForUpdates(registration) {
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < CHECK_EVERY) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

/**
 * @param {ServiceWorker} worker
 * @param {"keepAll" | "claim" | "isAlone"} question
 */
function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
