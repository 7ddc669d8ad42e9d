/** The game's board and controls, for pages where no game runs on the server. */

import { call } from "../../shell/call.js";
import { fill, h } from "../../shell/dom.js";
import { screenSignal } from "../../shell/screen.js";
import { Board } from "../board.js";
import { Controls } from "../controls.js";
import { Draft } from "../draft.js";
import { allowDragging } from "../dragging.js";
import { Note } from "../note.js";
import { Slots } from "../slots.js";
import { Hints } from "./hints.js";

/** @typedef {import("../pieces.js").View} View */
/** @typedef {Pick<View, "level" | "doubles" | "flavours" | "length" | "positional" | "max_rows">} Rules */

/**
 * Ask the coach, for as long as it takes. Rejects with a `Problem`.
 * @param {{topic: string} & Record<string, unknown>} question
 */
export const askCoach = (question) => call("coach", { game: "icecream", question });

/**
 * How a board stands, by the rows on it.
 * @param {Rules} rules
 * @param {import("../pieces.js").Row[]} rows
 * @param {{step?: number, draft?: string, code?: string}} [more]
 */
export function askAbout({ level, doubles, flavours }, rows, more) {
  return askCoach({ topic: "companion", level, doubles, flavours, rows, ...more });
}

/**
 * Show one of the page's screens. The table fills the window, and the others scroll.
 * @param {string} id
 */
export function showScreen(id) {
  for (const screen of document.querySelectorAll("main > section")) {
    screen.toggleAttribute("hidden", screen.id !== id);
  }
  document.body.classList.toggle("fitted", id === "table");
}

/**
 * What stands in for the controls when there is no row to build.
 * @param {string} title
 * @param {string | null} [words]
 * @param {import("../../shell/dom.js").Child[]} [actions]
 */
export function outcomeCard(title, words, actions) {
  if (!actions) return h("div", { class: "outcome card waiting" }, h("p", {}, title));
  const parts = [words && h("p", {}, words), h("div", { class: "actions" }, actions)];
  return h("div", { class: "outcome card" }, h("h2", {}, title), parts);
}

export class Desk {
  heading = h("div", { class: "scores" });
  #panel = h("div", { class: "panel", tabindex: -1 });
  #closed = new AbortController();
  /** What the controls take for their session. */
  #session;

  /**
   * @param {HTMLElement} root
   * @param {Rules} rules
   * @param {{onSubmit: (row: string) => void, onRow: (index: number) => void, puzzle?: boolean}} page
   */
  constructor(root, rules, { onSubmit, onRow, puzzle }) {
    /** @type {Partial<View>} */
    const known = { ...rules, rows: [], phase: "guessing", room: null };
    const view = /** @type {View} */ (known);
    const session = { view, pending: [], send: () => onSubmit(this.draft.text) };
    this.#session = session;
    /** @type {Draft} */
    this.draft = new Draft(() => this.#showDraft());
    this.slots = new Slots(this.draft, rules);
    this.board = new Board(view, this.slots.buttons, onRow);
    this.note = new Note((rows) => this.board.point(rows));
    /** @type {import("./hints.js").Source} */
    const source = {
      puzzle,
      view: () => view,
      position: () => JSON.stringify([view.rows, this.building]),
      ask: async (step, draft) => (await askAbout(rules, view.rows, { step, draft })).hint,
    };
    this.hints = new Hints(source, this.draft, this.note);
    this.controls = new Controls(/** @type {any} */ (session), this.draft, this.hints.button);
    const parts = [this.heading, this.board.element, this.note.element, this.#panel];
    this.element = h("div", { class: `icecream desk ${puzzle ? "puzzle" : "companion"}` }, parts);
    fill(root, this.element);
    this.element.addEventListener("click", (click) => this.controls.onClick(click), true);
    allowDragging(this.element, rules.flavours, (digit, from, to) => {
      this.controls.readyToCheck();
      if (from === null) return to === null || this.controls.put(digit, to);
      return to === null ? this.draft.takeOut(from) : this.draft.swap(from, to);
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => this.building && this.controls.onKey(event);
    document.addEventListener("keydown", onKey, { signal: this.#closed.signal });
    screenSignal().addEventListener("abort", () => this.remove(), { signal: this.#closed.signal });
  }

  /** @returns {boolean} */
  get building() {
    return this.controls.element.isConnected;
  }

  /**
   * @param {Pick<View, "rows" | "phase" | "code">} board in the phase of setting, the row is built on the stand
   * @param {HTMLElement} [panel] stands in for the controls
   */
  show(board, panel = this.controls.element) {
    const { view } = this.#session;
    const hadFocus = this.element.contains(document.activeElement);
    view.rows = board.rows;
    this.element.dataset.phase = board.phase;
    if (!panel.isConnected) fill(this.#panel, panel);
    this.board.show({ ...view, ...board }, this.building);
    this.#showDraft();
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus();
  }

  focus() {
    this.#panel.focus();
  }

  remove() {
    this.#closed.abort();
    this.element.remove();
  }

  #showDraft() {
    this.slots.show();
    this.controls.show();
  }
}
