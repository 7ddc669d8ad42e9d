/** A player's games, with their moves and records. */

import { under } from "../database.js";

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
 * @property {boolean} imported
 * @property {number} hints
 * @property {string | null} [day_level]
 * @property {boolean} [late]
 * @property {{player: string | null, name: string | null}[]} seats
 * @property {{score: number, summary: string, moves: number}[]} standings
 * @property {IDBValidKey[]} [listed]
 * @property {IDBValidKey} [daily]
 */

/** @typedef {{game: string, seat: number, name: string, player: string, best: 0 | 1}} RecordRow */
/** @typedef {import("../database.js").Stores} Stores */

/** Stands for a game's name in the list of all of a player's games. */
const ANY_GAME = "";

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
export async function revision(stores, id) {
  return (await readGame(stores, id))?.revision;
}

/** @param {Stores} stores @param {string} id @param {number} turn */
export async function load(stores, id, turn) {
  const later = stores.moves.getAll(IDBKeyRange.bound([id, turn], [id, Infinity]));
  const [row, moves] = await Promise.all([readGame(stores, id), later]);
  return row && [row, moves];
}

/** @param {Stores} stores @param {string} player @param {0 | 1} best */
export async function highest({ records }, player, best) {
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
export async function bestElsewhere({ records }, player, name, id) {
  for await (const { value } of records.index("held").iterate(under(player, 1, name), "prev")) {
    if (value.game !== id) return value.value;
  }
}

/**
 * Oldest first.
 * @param {Stores} stores
 * @param {string} player
 * @returns {Promise<GameRow[]>}
 */
const gamesOf = ({ games }, player) => games.index("listed").getAll(under(player, ANY_GAME));

/** @param {Stores} stores @param {string} player */
export async function listed(stores, player) {
  return (await gamesOf(stores, player)).reverse().map(({ id, started_at }) => [id, started_at]);
}

/** @param {Stores} stores @param {string[]} ids */
export async function copies(stores, ids) {
  return (await Promise.all(ids.map((id) => load(stores, id, 0)))).filter(Boolean);
}

/** @param {Stores} stores @param {string} player @param {number} since @param {number} now */
export async function countOpen(stores, player, since, now) {
  const begun = (await gamesOf(stores, player)).filter((r) => r.started_at > since && !r.imported);
  return begun.filter(({ ends_at }) => ends_at === null || ends_at > now).length;
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {string} name
 * @param {number | null} before
 * @param {number | null} limit
 */
export async function history({ games }, player, name, before, limit) {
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
export async function dailies({ games }, player, game) {
  /** @type {GameRow[]} */
  const rows = await games.index("daily").getAll(under(player, game));
  return rows
    .sort((a, b) => a.started_at - b.started_at)
    .map(({ id, day, ends_at, standings, imported, day_level = null, late = false }) => {
      return { id, day, ends_at, moves: standings[0].moves, imported, day_level, late };
    });
}

/** @param {Stores} stores @param {GameRow[]} rows */
export async function add(stores, rows) {
  for (const row of rows) {
    /** @type {GameRow[]} */
    const twins = row.day ? await stores.games.index("daily").getAll(dailyKey(row)) : [];
    if (twins.some(({ imported }) => !imported) || (await readGame(stores, row.id))) return false;
  }
  for (const row of rows) await writeGame(stores, row);
  return true;
}

/**
 * @param {Stores} stores
 * @param {[row: GameRow, moves: string[], reached: RecordRow[]][]} brought
 * @param {[id: string, revision: number][]} gone
 */
export async function merge(stores, brought, gone) {
  const expected = [...gone, ...brought.map(([{ id }]) => /** @type {const} */ ([id, undefined]))];
  const found = await Promise.all(expected.map(([id]) => revision(stores, id)));
  if (expected.some(([, was], n) => was !== found[n])) return false;
  await Promise.all(gone.map(([id]) => deleteGame(stores, id)));
  const writes = brought.flatMap(([row, moves, reached]) => [
    writeGame(stores, row),
    ...moves.map((move, turn) => stores.moves.add(move, [row.id, turn])),
    ...reached.map((record) => stores.records.put(record)),
  ]);
  await Promise.all(writes);
  return true;
}

/**
 * @param {Stores} stores
 * @param {GameRow} row as the move leaves it
 * @param {number} turn
 * @param {string} move
 * @param {RecordRow[]} reached
 */
export async function append(stores, row, turn, move, reached) {
  if ((await revision(stores, row.id)) !== row.revision - 1) return false;
  await writeGame(stores, row);
  await stores.moves.add(move, [row.id, turn]);
  await Promise.all(reached.map((record) => stores.records.put(record)));
  return true;
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @param {number} was its revision
 * @param {RecordRow[]} reached
 */
export async function addRecords(stores, id, was, reached) {
  if ((await revision(stores, id)) !== was) return;
  for (const record of reached) {
    const isHeld = await stores.records.get([id, record.seat, record.name]);
    if (!isHeld) await stores.records.put(record);
  }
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
export function markHinted(stores, id, turn) {
  const count = (/** @type {GameRow} */ row) => ({ ...marked(row, turn), hints: row.hints + 1 });
  return revise(stores, id, count, ({ best }) => best);
}

/** @param {Stores} stores @param {string} id @param {number} turn */
export function markHelped(stores, id, turn) {
  const mark = (/** @type {GameRow} */ row) => marked(row, turn);
  return revise(stores, id, mark, () => false);
}

/** @param {Stores} stores @param {string} id @param {string} record */
export function setAside(stores, id, record) {
  const undate = () => ({ day: null });
  return revise(stores, id, undate, ({ name }) => name === record);
}

/**
 * A game shared with another player stays theirs.
 * @param {Stores} stores
 * @param {string} player
 */
export async function leaveAll(stores, player) {
  const leave = (/** @type {GameRow} */ { seats }) => ({
    seats: seats.map((s) => (s.player === player ? { ...s, player: null, name: null } : s)),
  });
  for (const row of await gamesOf(stores, player)) {
    const shared = leave(row).seats.some((seat) => seat.player);
    if (shared) await revise(stores, row.id, leave, (record) => record.player === player);
    else await deleteGame(stores, row.id);
  }
}
