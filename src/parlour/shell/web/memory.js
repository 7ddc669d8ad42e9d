/**
 * What this browser remembers: preferences, and work that no operation has been sent. A key with a
 * dot, such as `fields.taught`, is the present profile's. One without, such as `theme`, is shared.
 */

/** Stands in where storage is blocked or full. @type {Map<string, unknown>} */
const unsaved = new Map();

const PREFIX = "parlour.";
export const PROFILE_KEY = `${PREFIX}profile`;

/** The first picture's keys are as they were before there were profiles. @param {number} picture */
const suffixOf = (picture) => (picture ? `@${picture}` : "");

/**
 * @param {string} key
 * @returns {string}
 */
const storedAs = (key) => PREFIX + key + (key.includes(".") ? suffixOf(recall("profile", 0)) : "");

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  const name = storedAs(key);
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name) ?? otherwise);
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets
 */
export function remember(key, value) {
  const name = storedAs(key);
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

function keys() {
  const names = [...unsaved.keys()];
  try {
    names.push(...Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)));
  } catch {
    // Blocked storage holds nothing.
  }
  const all = names.map((name) => name.slice(PREFIX.length).replace(/@\d+$/, ""));
  return [...new Set(all)];
}

const ownKeys = () => keys().filter((key) => key.includes("."));

/**
 * The start of the keys under which this tab holds the present profile's work. Its name goes with
 * the profile's other memories, so "Delete my data" shuts it in every tab.
 */
export function drawer() {
  const name = recall("desk.drawer", Math.random().toString(36).slice(2));
  remember("desk.drawer", name);
  return `${PREFIX}${name}.`;
}

function emptyDrawer() {
  const start = drawer();
  try {
    for (const name of Object.keys(sessionStorage)) {
      if (name.startsWith(start)) sessionStorage.removeItem(name);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

/** @param {boolean} last whether no other profile is left to need the preferences */
export function forgetPlayer(last) {
  emptyDrawer();
  for (const key of ownKeys()) remember(key, null);
  for (const key of last ? keys() : ["room-name"]) remember(key, null);
}

/**
 * @param {number} picture
 * @param {boolean} [samePlayer] the present player has only changed their picture
 */
export function useProfile(picture, samePlayer = false) {
  const moved = samePlayer ? ownKeys().map((key) => ({ key, value: recall(key, null) })) : [];
  for (const { key } of moved) remember(key, null);
  remember("profile", picture || null);
  for (const { key, value } of moved) remember(key, value);
}

/**
 * Every switch is on until the player turns it off.
 * @param {"sound" | "vibration" | "shapes" | "shortcuts"} name
 */
export const prefers = (name) => recall(name, /** @type {boolean} */ (true));
