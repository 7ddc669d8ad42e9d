/** The device's players, and the help that each has had. */

import { leaveAll } from "./games.js";
import { dropPapers } from "./papers.js";

/** @typedef {import("../database.js").Stores} Stores */
/** @typedef {{id: number, picture: number, player: string, nickname?: string | null}} Profile */

/** The player of a device that has never changed its player. */
const FIRST_PLAYER = "first";

/**
 * The first is stored only once it is changed, or joined by another.
 * @param {Stores} stores
 * @returns {Promise<Profile[]>}
 */
export async function profiles(stores) {
  const held = await stores.profiles.getAll();
  return held.length > 0 ? held : [{ id: 1, picture: 0, player: await currentPlayer(stores) }];
}

/** @param {Stores} stores @param {Profile} profile */
export async function addProfile(stores, profile) {
  const held = await profiles(stores);
  if (held.some(({ id, player }) => id === profile.id || player === profile.player)) return;
  await Promise.all([held[0], profile].map((each) => stores.profiles.put(each)));
}

/** @param {Stores} stores @param {Profile} profile */
export async function editProfile(stores, { player, picture, nickname }) {
  const own = (await profiles(stores)).find((each) => each.player === player);
  if (own) await stores.profiles.put({ ...own, picture, nickname });
}

/** @param {Stores} stores @returns {Promise<string>} */
export async function currentPlayer({ device }) {
  return (await device.get("player")) ?? FIRST_PLAYER;
}

/** @param {Stores} stores @param {string} player */
export async function switchTo(stores, player) {
  const hasKey = (await profiles(stores)).some((each) => each.player === player);
  if (hasKey) await stores.device.put(player, "player");
}

/** Under it are the times of a player's latest help, by puzzle. @param {string} player */
const helpKey = (player) => `help ${player}`;

/**
 * @param {Stores} stores
 * @param {string} player
 * @returns {Promise<Record<string, number>>}
 */
export async function helpHad({ device }, player) {
  return (await device.get(helpKey(player))) ?? {};
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {Record<string, number>} had
 * @param {number} forgetBefore
 */
export async function noteHelp(stores, player, had, forgetBefore) {
  const all = [...Object.entries(await helpHad(stores, player)), ...Object.entries(had)];
  const lately = all.filter(([, at]) => at >= forgetBefore).sort((a, b) => a[1] - b[1]);
  await stores.device.put(Object.fromEntries(lately), helpKey(player));
}

/**
 * @param {Stores} stores
 * @param {string} player
 * @param {string} newcomer who has the device if nobody is left
 */
export async function deletePlayer(stores, player, newcomer) {
  await leaveAll(stores, player);
  await stores.device.delete(helpKey(player));
  await dropPapers(stores, player);
  const held = await profiles(stores);
  for (const own of held) if (own.player === player) await stores.profiles.delete(own.id);
  const next = held.find((other) => other.player !== player)?.player ?? newcomer;
  if ((await currentPlayer(stores)) === player) await stores.device.put(next, "player");
}
