/** When unfinished games were last opened here, so that the home page offers the latest first. */

import { recall, remember } from "../memory.js";

const KEY = "games.opened";
const MOST = 10;

/** @returns {[id: string, at: number][]} */
const opened = () => recall(KEY, []);

/** @param {string} id */
export function noteOpened(id) {
  const others = opened().filter(([other]) => other !== id);
  remember(KEY, [[id, Date.now() / 1000], ...others].slice(0, MOST));
}

/** @param {Parlour.HistoryLine[]} history */
export function latestFirst(history) {
  const times = new Map(opened());
  /** @param {Parlour.HistoryLine} line */
  const latest = ({ id, started_at }) => Math.max(started_at, times.get(id) ?? 0);
  return [...history].sort((a, b) => latest(b) - latest(a));
}
