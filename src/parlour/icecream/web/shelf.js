/** Small things that survive a reload, such as drafts. Only the latest are kept. */

import { recall, remember } from "../../shell/web/memory.js";

const KEPT = 50;

/** @param {string} key */
export function shelf(key) {
  /** @returns {[string, string[]][]} */
  const stored = () => recall(key, []);
  return {
    /**
     * @param {string | null} name
     * @param {number} length
     * @returns {string[]} a text for each place, empty if nothing was kept
     */
    take(name, length) {
      const kept = stored().find(([other]) => other === name)?.[1];
      return kept?.length === length ? kept : Array(length).fill("");
    },
    /**
     * @param {string | null} name null for what must not be stored
     * @param {string[]} places with nothing in them, what was kept is forgotten
     */
    put(name, places) {
      if (name === null) return;
      const others = stored().filter(([other]) => other !== name);
      remember(key, places.some(Boolean) ? [...others, [name, places]].slice(-KEPT) : others);
    },
  };
}
