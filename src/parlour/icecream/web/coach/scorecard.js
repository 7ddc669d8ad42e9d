/** A game on the wooden board, as this browser keeps it. */

import { recall, remember } from "../../../shell/web/memory.js";
import { sameRules } from "../pieces.js";
import { askCoach } from "./screens.js";

const KEY = "icecream.companion.game";
const UNDOABLE_STEPS = 40;

/** @typedef {import("../pieces.js").Row} Row */

/**
 * @typedef {object} Scorecard
 * @property {import("../pieces.js").Rules} rules
 * @property {boolean} inHead the coach guesses a code that a person keeps in their head
 * @property {(string | null)[]} names the first sets the first code
 * @property {number} rounds
 * @property {number[]} points of each code before this one
 * @property {Row[]} rows
 * @property {{index: number, guess: string | null, pegs: string} | null} entry the row being
 *   entered or corrected; it has no guess while its scoops are being changed
 * @property {boolean} [telling] the true code is being built on the stand
 * @property {string} [code] once it has been told
 * @property {boolean} [givenUp]
 * @property {string} id names the draft of this code, so that it survives a reload
 * @property {boolean} [putAway] the game is over, and its players have gone back to the set-up
 * @property {Scorecard[]} [past] how it stood before each step that can be undone
 */

/** The one saved game, which other tabs may change too. */
export class SavedCard {
  /** As this tab last read or wrote it. */
  #seen = "null";

  get changed() {
    return JSON.stringify(recall(KEY, null)) !== this.#seen;
  }

  /** @returns {Scorecard | null} */
  read() {
    this.#seen = JSON.stringify(recall(KEY, null));
    return JSON.parse(this.#seen);
  }

  /**
   * @param {Scorecard} card
   * @returns {boolean} false if another tab has saved something newer, which then stands
   */
  write(card) {
    const text = JSON.stringify(card);
    if (this.changed) return text === JSON.stringify(this.read());
    this.#seen = text;
    remember(KEY, card);
    return true;
  }
}

/**
 * @param {Pick<Scorecard, "rules" | "inHead" | "names" | "rounds">} game
 * @param {number[]} [points]
 * @returns {Scorecard}
 */
export function newCard({ rules, inHead, names, rounds }, points = []) {
  return { rules, inHead, names, rounds, points, rows: [], entry: null, id: String(Date.now()) };
}

/**
 * The card's past once it takes another step.
 * @param {Scorecard} card
 */
export function pastWith({ past = [], ...present }) {
  return [...past, structuredClone(present)].slice(-UNDOABLE_STEPS);
}

/**
 * @param {Scorecard} card one that has a past
 * @returns {Scorecard}
 */
export function undone({ past = [] }) {
  return { ...past[past.length - 1], past: past.slice(0, -1) };
}

/**
 * Whose turn it is, and the scores.
 * @param {Scorecard} card
 * @param {number | null} earned for this code, once it is over
 * @returns {Promise<import("../scores.js").Scored>}
 */
export async function scoresOf({ rules, names, rounds, points }, earned) {
  const match = { ...sameRules(rules), seats: names.length, rounds, points, earned };
  const players = names.map((name) => ({ name, computer: null, mine: true }));
  return { ...rules, players, ...(await askCoach("scores", match)) };
}
