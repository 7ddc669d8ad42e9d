/** What this browser remembers: preferences, and work that the server has not been sent. */

/** Stands in where storage is blocked or full. @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? otherwise);
  try {
    return JSON.parse(localStorage.getItem(`parlour.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`parlour.${key}`);
    else localStorage.setItem(`parlour.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

export function forgetAll() {
  unsaved.clear();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("parlour.")) localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

/**
 * Every switch is on until the player turns it off.
 * @param {"sound" | "vibration" | "shapes" | "shortcuts"} name
 */
export const prefers = (name) => recall(name, /** @type {boolean} */ (true));
