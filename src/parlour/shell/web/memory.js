/**
 * What this browser remembers: preferences, and work that no operation has been sent. A key with a
 * dot, such as `fields.taught`, is the present profile's. One without, such as `theme`, is shared.
 */

/** Stands in where storage is blocked or full. @type {Map<string, unknown>} */
const unsaved = new Map();

const PREFIX = "parlour.";

/**
 * Each profile has a number, which its keys end in. Those of the first have no ending.
 * @param {string} key
 * @returns {string}
 */
export function storedAs(key) {
  const number = key.includes(".") && recall("profile", 0);
  return PREFIX + key + (number ? `@${number}` : "");
}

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

/** So that each game's start page goes back to what is usual for the player's level. */
export function forgetOptions() {
  for (const key of ownKeys()) if (key.endsWith(".options")) remember(key, null);
}

/** @param {boolean} last whether no other profile is left to need the preferences */
export function forgetPlayer(last) {
  emptyDrawer();
  for (const key of ownKeys()) remember(key, null);
  for (const key of last ? keys() : ["room-name"]) remember(key, null);
}

/**
 * Give each of the device's profiles a number, and forget what was kept for any that has gone.
 * @param {{tag: string, picture: number, current: boolean}[]} profiles
 */
export function keepDrawers(profiles) {
  // The last release numbered them by their pictures.
  const first = profiles.map(({ tag, picture }) => ({ tag, number: picture }));
  const known = recall("profiles", first);
  const kept = known.filter(({ tag }) => profiles.some((each) => each.tag === tag));
  for (const gone of known.filter((each) => !kept.includes(each))) {
    remember("profile", gone.number);
    forgetPlayer(false);
  }
  for (const { tag } of profiles) {
    let number = 0;
    while (kept.some((each) => each.number === number)) number++;
    if (!kept.some((each) => each.tag === tag)) kept.push({ tag, number });
  }
  const present = profiles.find(({ current }) => current);
  remember("profiles", kept.length > 0 ? kept : null);
  remember("profile", kept.find(({ tag }) => tag === present?.tag)?.number || null);
}

/**
 * Every switch is on until the player turns it off.
 * @param {"sound" | "vibration" | "shapes" | "shortcuts"} name
 */
export const prefers = (name) => recall(name, /** @type {boolean} */ (true));
