/** A player's papers. */

/** @typedef {import("../database.js").Stores} Stores */

/** Each is stored as its name, text and time. @param {string} player @param {string} name */
const paperKey = (player, name) => ["paper", player, name];

/** @param {string} player @param {string} start of their names */
const paperKeys = (player, start) =>
  IDBKeyRange.bound(paperKey(player, start), paperKey(player, `${start}\uffff`));

/** @param {Stores} stores @param {string} player @param {string} start */
export async function papers({ device }, player, start) {
  return device.getAll(paperKeys(player, start));
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {Record<string, [text: string, at: number] | null>} kept
 * @param {number} most
 */
export async function keepPapers({ device }, player, kept, most) {
  const held = /** @type {string[][]} */ (await device.getAllKeys(paperKeys(player, "")));
  const staying = held.filter(([, , name]) => !(name in kept));
  if (staying.length + Object.values(kept).filter(Boolean).length > most) return false;
  const writes = Object.entries(kept).map(([name, paper]) =>
    paper
      ? device.put([name, ...paper], paperKey(player, name))
      : device.delete(paperKey(player, name)),
  );
  await Promise.all(writes);
  return true;
}

/** @param {Stores} stores @param {string} player */
export async function dropPapers({ device }, player) {
  await device.delete(paperKeys(player, ""));
}
