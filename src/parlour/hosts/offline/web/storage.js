/**
 * The reads and writes of `parlour.hosts.offline.stores`. Each is one transaction, checks included, so
 * two tabs need no lock.
 */

import { transact, under } from "./database.js";

/**
 * A `StoredGame` with its `Outlook`, and the keys under which the indexes list it.
 * @typedef {object} GameRow
 * @property {string} id
 * @property {string} game
 * @property {number} revision
 * @property {number} started_at
 * @property {number | null} ends_at
 * @property {string | null} day
 * @property {string | null} room
 * @property {boolean} hinted
 * @property {number} hints
 * @property {{player: string | null, name: string | null}[]} seats
 * @property {{score: number, summary: string, moves: number}[]} standings
 * @property {IDBValidKey[]} [listed]
 * @property {IDBValidKey} [daily]
 */

/** @typedef {{game: string, seat: number, name: string, player: string, best: 0 | 1}} RecordRow */
/** @typedef {import("./database.js").Stores} Stores */

/** Stands for a game's name in the list of all of a player's games. */
const ANY_GAME = "";

/** @type {Record<string, (stores: Stores, ...given: any[]) => Promise<unknown>>} */
const READS = {
  revision,
  load,
  highest,
  bestElsewhere,
  helpedAt,
  history,
  dailies,
  profiles,
  currentPlayer,
};
/** @type {typeof READS} */
const WRITES = {
  add,
  put,
  append,
  markHinted,
  markHelped,
  noteHelp,
  setAside,
  putProfile,
  switchTo,
  deletePlayer,
};

/**
 * @param {string} name
 * @param {string} given the list of arguments, as JSON
 */
export async function storage(name, given) {
  const [mode, work] = name in READS ? ["readonly", READS[name]] : ["readwrite", WRITES[name]];
  const outcome = await transact(/** @type {"readonly" | "readwrite"} */ (mode), (stores) =>
    work(stores, ...JSON.parse(given)),
  );
  return JSON.stringify(outcome);
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @returns {Promise<GameRow | undefined>}
 */
const readGame = ({ games }, id) => games.get(id);

/** @param {Stores} stores @param {GameRow} row */
function writeGame({ games }, row) {
  const players = row.seats.flatMap(({ player }) => player ?? []);
  const listed = players.flatMap((player) =>
    [ANY_GAME, row.game].map((game) => [player, game, row.started_at]),
  );
  const { daily: _, ...rest } = row;
  return games.put({ ...rest, listed, ...(row.day && { daily: dailyKey(row) }) });
}

/** @param {GameRow} row */
const dailyKey = ({ seats, game, day }) => [seats[0].player ?? "", game, day ?? ""];

/** @param {Stores} stores @param {string} id */
function deleteGame({ games, moves, records }, id) {
  return Promise.all([games.delete(id), moves.delete(under(id)), records.delete(under(id))]);
}

/** @param {Stores} stores @param {string} id */
async function revision(stores, id) {
  return (await readGame(stores, id))?.revision;
}

/** @param {Stores} stores @param {string} id @param {number} turn */
async function load(stores, id, turn) {
  const later = stores.moves.getAll(IDBKeyRange.bound([id, turn], [id, Infinity]));
  const [row, moves] = await Promise.all([readGame(stores, id), later]);
  return row && [row, moves];
}

/** @param {Stores} stores @param {string} player @param {0 | 1} best */
async function highest({ records }, player, best) {
  const found = [];
  for await (const cursor of records.index("held").iterate(under(player, best), "prev")) {
    const [, , name, value] = /** @type {[string, number, string, number]} */ (cursor.key);
    found.push([name, value]);
    // Past the lower values of this name.
    cursor.continue([player, best, name]);
  }
  return found;
}

/** @param {Stores} stores @param {string} player @param {string} name @param {string} id */
async function bestElsewhere({ records }, player, name, id) {
  for await (const { value } of records.index("held").iterate(under(player, 1, name), "prev")) {
    if (value.game !== id) return value.value;
  }
}

/** Under it are the times of a player's latest help, by puzzle. @param {string} player */
const helpKey = (player) => `help ${player}`;

/** @param {Stores} stores @param {string} player @param {string} puzzle */
async function helpedAt({ device }, player, puzzle) {
  return (await device.get(helpKey(player)))?.[puzzle];
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {string} puzzle
 * @param {number} now
 * @param {number} forgetBefore
 */
async function noteHelp({ device }, player, puzzle, now, forgetBefore) {
  const held = Object.entries((await device.get(helpKey(player))) ?? {});
  const lately = held.filter(([, at]) => at >= forgetBefore);
  await device.put({ ...Object.fromEntries(lately), [puzzle]: now }, helpKey(player));
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {string} name
 * @param {number | null} before
 * @param {number | null} limit
 */
async function history({ games }, player, name, before, limit) {
  const range = IDBKeyRange.bound([player, name], [player, name, before ?? Infinity], false, true);
  /** @type {GameRow[]} */
  const rows = [];
  if (limit === null) {
    rows.push(...(await games.index("listed").getAll(range)).reverse());
  } else {
    for await (const { value } of games.index("listed").iterate(range, "prev")) {
      if (rows.length === limit) break;
      rows.push(value);
    }
  }
  return rows.map(({ id, game, started_at, ends_at, day, room, hinted, seats, standings }) => {
    // On a shared device, the first seat stands for the player.
    const { score, summary } = standings[seats.findIndex((seat) => seat.player === player)];
    const line = { id, game, started_at, ends_at, day, room, hinted };
    return { ...line, seats: seats.length, score, summary };
  });
}

/** @param {Stores} stores @param {string} player @param {string} game */
async function dailies({ games }, player, game) {
  /** @type {GameRow[]} */
  const rows = await games.index("daily").getAll(under(player, game));
  return rows
    .sort((a, b) => a.started_at - b.started_at)
    .map(({ id, day, ends_at, standings }) => ({ id, day, ends_at, moves: standings[0].moves }));
}

/** @param {Stores} stores @param {GameRow[]} rows */
async function add(stores, rows) {
  for (const row of rows) {
    const twins = row.day && (await stores.games.index("daily").count(dailyKey(row)));
    if (twins || (await readGame(stores, row.id))) return false;
  }
  for (const row of rows) await writeGame(stores, row);
  return true;
}

/**
 * @param {Stores} stores
 * @param {GameRow} row
 * @param {string[]} moves
 * @param {RecordRow[]} reached
 * @param {string | null} replaces
 */
async function put(stores, row, moves, reached, replaces) {
  if (replaces !== null) await deleteGame(stores, replaces);
  // Another tab may be loading the same file.
  if (await readGame(stores, row.id)) return;
  await writeGame(stores, row);
  await Promise.all(moves.map((move, turn) => stores.moves.add(move, [row.id, turn])));
  await Promise.all(reached.map((record) => stores.records.put(record)));
}

/**
 * @param {Stores} stores
 * @param {GameRow} row as the move leaves it
 * @param {number} turn
 * @param {string} move
 * @param {RecordRow[]} reached
 */
async function append(stores, row, turn, move, reached) {
  if ((await revision(stores, row.id)) !== row.revision - 1) return false;
  await writeGame(stores, row);
  await stores.moves.add(move, [row.id, turn]);
  await Promise.all(reached.map((record) => stores.records.put(record)));
  return true;
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @param {(row: GameRow) => Partial<GameRow>} change
 * @param {(record: RecordRow) => unknown} withdrawn
 */
async function revise(stores, id, change, withdrawn) {
  const row = await readGame(stores, id);
  if (!row) return;
  await writeGame(stores, { ...row, ...change(row), revision: row.revision + 1 });
  /** @type {RecordRow[]} */
  const held = await stores.records.getAll(under(id));
  const keys = held.filter(withdrawn).map(({ seat, name }) => [id, seat, name]);
  await Promise.all(keys.map((key) => stores.records.delete(key)));
}

/** @param {GameRow} row @param {number} turn */
const marked = ({ hinted }, turn) => (hinted ? {} : { hinted: true, unaided_turns: turn });

/** @param {Stores} stores @param {string} id @param {number} turn */
function markHinted(stores, id, turn) {
  const count = (/** @type {GameRow} */ row) => ({ ...marked(row, turn), hints: row.hints + 1 });
  return revise(stores, id, count, ({ best }) => best);
}

/** @param {Stores} stores @param {string} id @param {number} turn */
function markHelped(stores, id, turn) {
  const mark = (/** @type {GameRow} */ row) => marked(row, turn);
  return revise(stores, id, mark, () => false);
}

/** @param {Stores} stores @param {string} id @param {string} record */
function setAside(stores, id, record) {
  const undate = () => ({ day: null });
  return revise(stores, id, undate, ({ name }) => name === record);
}

/**
 * @param {Stores} stores
 * @returns {Promise<{id: number, picture: number, player: string}[]>}
 */
function profiles(stores) {
  return stores.profiles.getAll();
}

/** @param {Stores} stores @param {{id: number, picture: number}} profile */
async function putProfile(stores, profile) {
  const taken = await stores.profiles.get(profile.id);
  await stores.profiles.put({ ...(taken ?? profile), picture: profile.picture });
}

/** Nothing until somebody has switched. @param {Stores} stores */
function currentPlayer({ device }) {
  return device.get("player");
}

/** @param {Stores} stores @param {string} [player] */
async function switchTo({ device }, player) {
  await device.put(player, "player");
}

/** A game shared with another player stays theirs. @param {Stores} stores @param {string} player */
async function deletePlayer(stores, player) {
  /** @type {GameRow[]} */
  const rows = await stores.games.index("listed").getAll(under(player, ANY_GAME));
  const leave = (/** @type {GameRow} */ { seats }) => ({
    seats: seats.map((s) => (s.player === player ? { ...s, player: null, name: null } : s)),
  });
  for (const row of rows) {
    const shared = leave(row).seats.some((seat) => seat.player);
    if (shared) await revise(stores, row.id, leave, (record) => record.player === player);
    else await deleteGame(stores, row.id);
  }
  await stores.device.delete(helpKey(player));
  const held = await profiles(stores);
  for (const own of held) if (own.player === player) await stores.profiles.delete(own.id);
  const next = held.find((other) => other.player !== player);
  if (((await currentPlayer(stores)) ?? player) === player) await switchTo(stores, next?.player);
}
