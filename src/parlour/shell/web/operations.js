/** What pages may ask for. Each is declared in Python, and every page carries the list. */

import { find } from "./dom.js";

/**
 * @typedef {object} Operation see `Route` in `core/operation.py`
 * @property {string} route on a server, under `api/`
 * @property {string} [spread]
 * @property {boolean} [repeats]
 * @property {boolean} [ticketed] it makes something, so all its tries carry one `ticket`
 * @property {number} [seconds]
 * @property {boolean} [file]
 */

/** @type {Record<string, Operation>} */
export const OPERATIONS = JSON.parse(find("#operations").textContent ?? "");
