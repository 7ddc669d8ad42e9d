/**
 * The reads and writes of `parlour.hosts.offline.stores`. Each is one transaction, checks included, so
 * two tabs need no lock.
 */

import { transact } from "./database.js";
import * as games from "./stores/games.js";
import * as papers from "./stores/papers.js";
import * as players from "./stores/players.js";

/** @type {Record<string, (stores: import("./database.js").Stores, ...given: any[]) => unknown>} */
const WORK = { ...games, ...papers, ...players };
/** These need not wait for the disk, nor for each other. */
const READS = [
  ...["revision", "load", "listed", "copies", "countOpen", "highest", "bestElsewhere", "history"],
  ...["dailies", "profiles", "currentPlayer", "helpHad", "papers"],
];

/**
 * @param {string} name
 * @param {string} given the list of arguments, as JSON
 */
export async function storage(name, given) {
  const outcome = await transact(READS.includes(name) ? "readonly" : "readwrite", async (stores) =>
    WORK[name](stores, ...JSON.parse(given)),
  );
  return JSON.stringify(outcome);
}
