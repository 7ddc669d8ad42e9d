/** The site's IndexedDB: its format, its transactions, and what its failures mean. */

import { openDB } from "./npm/idb.js";
import { StandIn } from "./stand-in.js";

/**
 * Step n takes a database from format n to n + 1, so the format is their number.
 * A released step never changes.
 * @type {((database: Database) => void)[]}
 */
const STEPS = [
  (database) => {
    const games = database.createObjectStore("games", { keyPath: "id" });
    games.createIndex("listed", "listed", { multiEntry: true });
    games.createIndex("daily", "daily");
    database.createObjectStore("moves");
    database.createObjectStore("profiles", { keyPath: "id" });
    database.createObjectStore("device");
    const records = database.createObjectStore("records", { keyPath: ["game", "seat", "name"] });
    records.createIndex("held", ["player", "best", "name", "value"]);
  },
];

/** One origin may hold several sites. This file is `static/VERSION/hosts/offline/web/` under its own. */
const NAME = `parlour ${new URL("../../../../../", import.meta.url).pathname}`;

/** @type {Record<string, string>} */
const FAULTS = { QuotaExceededError: "full", SecurityError: "blocked", VersionError: "newer" };
/** In milliseconds. Safari loses the connections of a page that has been asleep, for a moment. */
const WAITS = [0, 200, 800];

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {Record<string, import("idb").IDBPObjectStore<unknown, string[], string, "readwrite">>} Stores */

/** @type {Promise<Database> | null} */
let connection = null;
/** @type {StandIn | undefined} */
let standIn;

/** Asked before anything else. If the browser forbids the store, a stand-in takes its place. */
export async function canSave() {
  const outcome = await transact("readonly", async () => {});
  if ("fault" in outcome && outcome.fault === "blocked") {
    standIn = new StandIn();
    for (const step of STEPS) step(/** @type {any} */ (standIn));
  }
  return !standIn;
}

/**
 * Resolves once the transaction has been committed, and a write has reached the disk.
 * @template T
 * @param {"readonly" | "readwrite"} mode
 * @param {(stores: Stores) => Promise<T>} work waits for all its requests, and for nothing else
 * @returns {Promise<{answer: T} | {fault: string}>}
 */
export async function transact(mode, work) {
  if (standIn)
    return standIn.transact(work).then(
      (answer) => ({ answer }),
      () => ({ fault: "failed" }),
    );
  for (let tries = 0; ; tries++) {
    connection ??= open();
    const opening = connection;
    let database;
    try {
      database = await opening;
      return { answer: await within(database, mode, work) };
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      database?.close();
      if (connection === opening) connection = null;
      const fault = FAULTS[error.name] ?? (!database && isDenial(error) ? "blocked" : "failed");
      if (fault !== "failed" || tries === WAITS.length) return { fault };
      await new Promise((waited) => setTimeout(waited, WAITS[tries]));
    }
  }
}

/**
 * How Chromium, and a private window of Firefox before 115, forbid opening. Any other error may
 * pass, and the player's games may lie behind it.
 * @param {DOMException} error
 */
const isDenial = ({ name, message }) =>
  /denied permission/.test(message) || name === "InvalidStateError";

/** Every key that starts with these parts. @param {...IDBValidKey} parts */
export const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

async function open() {
  if (!globalThis.indexedDB) throw new DOMException("IndexedDB is switched off", "SecurityError");
  const database = await openDB(NAME, STEPS.length, {
    upgrade(older, format) {
      for (const step of STEPS.slice(format)) step(older);
    },
    // A newer Parlour in another tab cannot bring the format up to date while this one holds on.
    blocking: () => database.close(),
  });
  return database;
}

/**
 * @template T
 * @param {Database} database
 * @param {"readonly" | "readwrite"} mode
 * @param {(stores: Stores) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function within(database, mode, work) {
  const names = [...database.objectStoreNames];
  const transaction = database.transaction(names, mode, { durability: "strict" });
  const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  try {
    const [answer] = await Promise.all([work(/** @type {Stores} */ (stores)), transaction.done]);
    return answer;
  } catch (error) {
    // The browser has aborted it, and its requests do not say why.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  }
}
