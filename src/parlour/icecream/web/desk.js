/** The board, the note and the controls, wired together. A match, a puzzle or the companion leads. */

import { fill, h } from "../../shell/web/dom.js";
import { screenSignal } from "../../shell/web/screen.js";
import { aloudButton } from "../../shell/web/widgets.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { Crosses } from "./crosses.js";
import { Draft } from "./draft.js";
import { allowDragging } from "./dragging.js";
import { Note } from "./note.js";
import { Slots } from "./slots.js";

/**
 * @typedef {object} Leader
 * @property {string} kind a class for the styles
 * @property {boolean} [distinct] no flavour can be in the row twice
 * @property {(row: string) => unknown} onSubmit
 * @property {(index: number, place: number) => unknown} onRow
 * @property {() => unknown} onHint
 * @property {() => void} [onRandom] given where a code can be hidden
 * @property {() => void} [onDraft]
 * @property {() => boolean} [waiting] whether a row is on its way to be judged
 */

export class Desk {
  heading = h("div", { class: "scores" });
  #panel = h("div", { class: "panel", tabindex: -1 });
  #removed = new AbortController();
  /** Aborted when the desk is taken away. */
  signal = this.#removed.signal;
  #leader;

  /**
   * @param {HTMLElement} root
   * @param {import("./pieces.js").Rules} rules
   * @param {Leader} leader
   */
  constructor(root, rules, leader) {
    const { signal } = this;
    this.#leader = leader;
    this.rules = rules;
    const distinct = leader.distinct ?? rules.rules?.guess_repeats === false;
    /** @type {Draft} */
    this.draft = new Draft(() => this.#showDraft(), distinct);
    this.slots = new Slots(this.draft, rules);
    this.board = new Board(rules, this.slots.buttons, leader.onRow);
    this.note = new Note((rows, broken) => this.board.point(rows, broken));
    this.controls = new Controls(rules.flavours, this.draft, leader);
    /** @type {Crosses} */
    this.crosses = new Crosses(rules, () => {
      // A small phone has no room for both.
      if (this.crosses.open) this.note.close();
      this.#showDraft();
    });
    this.board.element.append(this.crosses.pencil);
    const parts = [this.heading, this.board.element, this.note.element, this.#panel];
    this.element = h("div", { class: `icecream ${leader.kind}` }, parts);
    fill(root, this.element);
    this.element.addEventListener("click", (click) => this.controls.onClick(click), true);
    allowDragging(this.element, rules.flavours, (digit, from, to) => {
      this.controls.readyToCheck();
      if (from === null) return to === null || this.controls.put(digit, to);
      return to === null ? this.draft.takeOut(from) : this.draft.swap(from, to);
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => this.building && !this.crosses.open && this.controls.onKey(event);
    document.addEventListener("keydown", onKey, { signal });
    screenSignal().addEventListener("abort", () => this.remove(), { signal });
  }

  /** @returns {boolean} */
  get building() {
    return this.controls.element.isConnected;
  }

  /**
   * @param {import("./board.js").Laid & {hints?: boolean, notes?: string | null}} laid
   *   `notes` is the name under which the player's notes are kept, if they may make any
   * @param {HTMLElement} [panel] stands in for the controls
   */
  show(laid, panel = this.controls.element) {
    const hadFocus = this.element.contains(document.activeElement);
    const hiding = laid.phase === "setting" && Boolean(this.#leader.onRandom);
    if (!panel.isConnected) fill(this.#panel, panel, this.crosses.element);
    this.crosses.begin((this.building && laid.notes) || null);
    this.board.show(laid, this.building);
    const previous = laid.phase === "guessing" ? (laid.rows.at(-1)?.guess ?? "") : null;
    this.controls.offer({ hiding, previous, hints: laid.hints ?? true });
    this.#showDraft();
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus();
  }

  focus() {
    this.#panel.focus();
  }

  remove() {
    this.#removed.abort();
    this.element.remove();
  }

  #showDraft() {
    this.slots.show();
    this.controls.showDraft(this.crosses);
    this.#leader.onDraft?.();
  }
}

/**
 * What stands in for the controls when there is no row to build.
 * @param {string} title
 * @param {import("../../shell/web/dom.js").Child[]} [lines]
 * @param {import("../../shell/web/dom.js").Child[]} [actions]
 */
export function outcomeCard(title, lines, actions = []) {
  if (!lines) return h("div", { class: "outcome card waiting" }, h("p", {}, title));
  const buttons = actions.some(Boolean) && h("div", { class: "actions" }, actions);
  return h("div", { class: "outcome card" }, h("h2", {}, title), aloudButton(), lines, buttons);
}
