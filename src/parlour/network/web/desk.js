/**
 * Work that a page keeps for as long as its tab is open: through a reload, Back, or a change of
 * language. Other tabs and other profiles do not see it.
 */

import { drawer } from "../../shell/web/memory.js";

/** Stands in where storage is blocked or full, until the document goes. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {BeforeUnloadEvent} event */
function askBeforeLosing(event) {
  if (unsaved.size > 0) event.preventDefault();
}

export class Desk {
  #prefix;

  /** @param {string} page */
  constructor(page) {
    this.#prefix = `${drawer()}${page}.`;
  }

  /**
   * @param {string} key
   * @returns {any} null if there is nothing
   */
  take(key) {
    const name = this.#prefix + key;
    try {
      return JSON.parse(unsaved.get(name) ?? sessionStorage.getItem(name) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null forgets
   * @param {{spare?: boolean}} [options] what is spare is dropped where there is no room
   */
  put(key, value, { spare = false } = {}) {
    const [name, text] = [this.#prefix + key, JSON.stringify(value)];
    unsaved.delete(name);
    try {
      sessionStorage.removeItem(name);
      if (value !== null) sessionStorage.setItem(name, text);
    } catch (error) {
      if (value === null || spare) return;
      unsaved.set(name, text);
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      if (full) addEventListener("beforeunload", askBeforeLosing);
    }
  }
}

/**
 * A file as text that is short enough to keep.
 * @param {Blob} file
 */
export async function packed(file) {
  const zipped = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await zipped.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function unpacked(text) {
  const zipped = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
