/** Telling the player things: on screen, or to a screen reader alone. */

import { h, topLayer } from "./dom.js";

const ANNOUNCEMENT_SECONDS = 7;

/** @type {HTMLElement | undefined} */
let shown;

/**
 * Show a message over the page, for about as long as it takes to read.
 * @param {string} message
 * @param {{lasting?: boolean}} [options] a lasting one stays until it is taken away
 * @returns {() => void} takes it away
 */
export function toast(message, { lasting = false } = {}) {
  shown?.remove();
  const element = h("p", { class: "toast", role: "alert" }, message);
  shown = element;
  topLayer().append(element);
  if (!lasting) setTimeout(() => element.remove(), 3000 + 60 * message.length);
  return () => element.remove();
}

const log = h("div", { class: "visually-hidden", id: "announcements", "aria-live": "polite" });
document.body.append(log);
addEventListener("screen", () => document.body.append(log));

/**
 * Each is a new element, so that the same words twice are read out twice.
 * @param {...(string | false | undefined)} sentences
 */
export function announce(...sentences) {
  const line = h("p", {}, sentences.filter(Boolean).join(" "));
  log.append(line);
  setTimeout(() => line.remove(), ANNOUNCEMENT_SECONDS * 1000);
}

/** Leave nothing said for the next person at this device to find. */
export function hush() {
  log.replaceChildren();
}
