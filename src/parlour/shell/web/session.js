/** One game as a page knows it: the server's last word, and the moves still on their way. */

import { call } from "./call.js";
import { pause } from "./dom.js";
import { toast } from "./notices.js";
import { complain, Problem } from "./problem.js";
import { screenSignal } from "./screen.js";
import { t } from "./texts.js";

/** Long enough to follow what a computer player does. */
const COMPUTER_PAUSE = 900;

/** @typedef {Parlour.GameView} View */
/** @typedef {Parlour.Me} Me */
/** @typedef {Record<string, unknown>} Action */

/**
 * What each game's `playing.js` exports as `mount`. It returns a function that takes the table away.
 * @typedef {(root: HTMLElement, session: Session<any>) => () => void} Mount
 */

/**
 * @param {string} game
 * @returns {Promise<{mount: Mount}>}
 */
export const scriptOf = (game) => import(`../../${game}/web/playing.js`);

/** @template {View} [V=View] */
export class Session {
  /** Moves not yet acknowledged, oldest first. @type {{turn: number, action: Action}[]} */
  #queue = [];
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #delivery = Promise.resolve();
  #computerAsked = -1;
  #closed = new AbortController();

  /**
   * @param {V} view
   * @param {{me?: Me, watching?: boolean, replaying?: boolean}} [options] `watching` is for
   *   spectators: the table shows the views given to `accept`, and the session sends nothing.
   *   `replaying` is watching with the clock stopped.
   */
  constructor(view, { me, replaying = false, watching = replaying } = {}) {
    this.view = view;
    /** The player's records as they stood when the page was opened. */
    this.me = me;
    this.watching = watching;
    this.replaying = replaying;
    /** When `view` arrived, by `performance.now()`. */
    this.viewAt = performance.now();
    // Another tab may have moved, and a sleeping device's clock stands still.
    const wake = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", wake, { signal: this.#closed.signal });
    screenSignal().addEventListener("abort", () => this.close(), { signal: this.#closed.signal });
    this.#askComputer();
  }

  /** The actions that `view` does not show yet. */
  get pending() {
    return this.#queue.filter(({ turn }) => turn >= this.view.turn).map(({ action }) => action);
  }

  /** @param {() => void} listener called whenever `view` or `pending` changes */
  watch(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @param {V} view taken unless a newer one is known */
  accept(view) {
    if (view.revision < this.view.revision) return;
    this.view = view;
    this.viewAt = performance.now();
    this.#changed();
    this.#askComputer();
  }

  /**
   * Queue a move. If the server refuses it, it and all after it are dropped.
   * @param {Action} action
   */
  send(action) {
    if (this.watching) return;
    const idle = this.#queue.length === 0;
    this.#queue.push({ turn: this.view.turn + this.pending.length, action });
    this.#changed();
    if (idle) this.#delivery = this.#deliver();
  }

  /** Resolves once the server has judged every move sent so far. */
  settled() {
    return this.#delivery;
  }

  async refresh() {
    if (this.watching) return;
    await call("see", { id: this.view.id }).then(
      (view) => this.accept(/** @type {V} */ (view)),
      complain,
    );
  }

  /**
   * Ask the game's coach. Rejects with a `Problem`.
   * @param {{topic: string} & Record<string, unknown>} question
   */
  ask(question) {
    return call("advice", { id: this.view.id, question });
  }

  close() {
    this.#closed.abort();
    this.#listeners.clear();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }

  async #deliver() {
    try {
      for (let more = true; more; ) {
        const { turn, action } = this.#queue[0];
        const view = await call("move", { id: this.view.id, turn, action }, { outlasts: true });
        this.#queue.shift();
        more = this.#queue.length > 0;
        this.accept(/** @type {V} */ (view));
      }
    } catch (error) {
      const lost = this.#queue.splice(0);
      this.#changed();
      await this.refresh();
      const stale = error instanceof Problem && error.status === 409;
      if (!stale || this.view.turn === lost[0].turn) complain(error);
      // Whoever asked only to go on has what they wanted.
      else if (lost.some(({ action }) => !action.next)) {
        toast(t("The game had moved on, so your last move was not played."));
      }
    }
  }

  async #askComputer() {
    const { turn, awaited, players } = this.view;
    const due = awaited !== null && players[awaited].computer;
    if (!due || this.watching || this.#computerAsked === turn) return;
    this.#computerAsked = turn;
    await pause(COMPUTER_PAUSE);
    if (this.#closed.signal.aborted) return;
    this.accept(/** @type {V} */ (await call("computer_move", { id: this.view.id, turn })));
  }
}

/**
 * @param {{players: {name: string | null, computer: string | null}[]}} table
 * @param {number} seat
 */
export function playerName({ players }, seat) {
  const { name, computer } = players[seat];
  if (name) return name;
  if (!computer) return t("Player {number}", { number: seat + 1 });
  const alone = players.filter((player) => player.computer).length === 1;
  return alone ? t("Computer") : t("Computer {number}", { number: seat + 1 });
}
