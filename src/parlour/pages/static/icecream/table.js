/** Ice Cream Code's table: wires the board, the controls and the notes to a session. */

import { fill, h, set } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { confetti } from "../shell/particles.js";
import { playerName } from "../shell/session.js";
import { cheer, note as playNote, sigh } from "../shell/sound.js";
import { t } from "../shell/texts.js";
import { Board, describeRow, PEG_BEAT } from "./board.js";
import { hintButton } from "./coach/hints.js";
import { Controls } from "./controls.js";
import { Draft } from "./draft.js";
import { allowDragging } from "./dragging.js";
import { explainPegs } from "./explain.js";
import { giveUpButton } from "./giving-up.js";
import { Guide } from "./guide.js";
import { handOver, sharesDevice } from "./handover.js";
import { Note } from "./note.js";
import { celebrateWinners, headline, outcome, reward } from "./outcome.js";
import { BROWN, sayRow } from "./pieces.js";
import { scoreboard, winnersLine } from "./scores.js";
import { Slots } from "./slots.js";

/** @typedef {import("./pieces.js").View} View */

/** Milliseconds in which the last pegs and the lifted cover can be seen before the winners. */
const SUSPENSE = 1600;

class Table {
  /** @type {View | null} */
  #shown = null;
  #scores = h("div", { class: "scores" });
  #panel = h("div", { class: "panel", tabindex: -1 });
  #timer = 0;
  /** @type {HTMLDialogElement | undefined} */
  #cover;

  /** @param {import("./pieces.js").Session} session */
  constructor(session) {
    const { view } = session;
    this.session = session;
    this.draft = new Draft(() => this.#showDraft());
    this.slots = new Slots(this.draft, view);
    this.board = new Board(view, this.slots.buttons, (row) => this.#explain(row));
    this.board.element.append(giveUpButton(session));
    this.note = new Note((rows) => this.board.point(rows));
    this.guide = new Guide(this.note);
    this.controls = new Controls(session, this.draft, hintButton(session, this.draft, this.note));
    const parts = [this.#scores, this.board.element, this.note.element, this.#panel];
    this.element = h("div", { class: "icecream" }, parts);
    this.element.addEventListener("click", (click) => this.controls.onClick(click), true);
    allowDragging(this.element, view.flavours, (digit, from, to) => {
      this.controls.readyToCheck();
      if (from === null) return to === null || this.controls.put(digit, to);
      return to === null ? this.draft.takeOut(from) : this.draft.swap(from, to);
    });
  }

  /** Whether this device is to build the next row, or the code. */
  get building() {
    const { awaited, players } = this.session.view;
    return !this.session.watching && awaited !== null && players[awaited].mine;
  }

  show() {
    const [view, before] = [this.session.view, this.#shown];
    // A view can change without a move: a name, a hint, or a code that may now be seen.
    if (before?.revision === view.revision && before.turn === view.turn) return;
    this.#shown = view;
    const moved = before?.turn !== view.turn;
    const hadFocus = this.element.contains(document.activeElement);
    if (moved) {
      this.note.close();
      this.#cover?.close();
      const keptAs = view.phase === "guessing" ? `${view.id} ${view.turn}` : null;
      this.draft.begin(view.length, keptAs);
    }
    fill(this.#scores, scoreboard(view));
    this.board.show(view, this.building);
    const panel = this.building ? this.controls.element : outcome(this.session);
    if (!panel.isConnected) fill(this.#panel, panel);
    if (moved && before && view.turn > before.turn) this.#react(view, before);
    this.#showDraft();
    if (moved) this.#prompt(view);
    if (hadFocus && !this.element.contains(document.activeElement)) this.#panel.focus();
    if (moved) this.controls.catchUp();
  }

  /** Asked for from the help. @param {MouseEvent} click */
  teach(click) {
    const link = click.target instanceof Element && click.target.closest("#lesson");
    if (!link || !this.building || this.session.view.phase !== "guessing") return;
    click.preventDefault();
    link.closest("dialog")?.close();
    this.guide.restart(this.session.view);
    this.#showDraft();
  }

  remove() {
    clearTimeout(this.#timer);
    this.#cover?.close();
    this.element.remove();
  }

  #showDraft() {
    const { view } = this.session;
    this.slots.show();
    this.controls.show();
    const learning = this.building && view.phase === "guessing";
    set(this.element, { "data-guide": learning && this.guide.follow(view, this.draft) });
  }

  /** @param {View} view */
  #prompt(view) {
    if (!this.building) return;
    if (view.phase === "setting") {
      const [name, other] = [playerName(view, view.setter ?? 0), playerName(view, view.guesser)];
      const task = sharesDevice(view)
        ? t("{name}, build a code on the stand. {other}, look away!", { name, other })
        : t("{name}, build a code on the stand.", { name });
      const rule = view.doubles ? t("One flavour may appear twice.") : t("No flavour twice.");
      this.note.show("task", [h("p", {}, h("b", {}, task), " ", rule)]);
    } else if (sharesDevice(view) && view.rows.length === 0 && this.draft.empty) {
      // Focus must not come back to the flavour that the setter picked last.
      this.#panel.focus();
      this.#cover = handOver(view, () => this.#panel.focus());
    }
  }

  /**
   * Sounds, motion and words for a move that has just been made.
   * @param {View} view
   * @param {View} before
   */
  #react(view, before) {
    const sameCode = view.earlier.length === before.earlier.length;
    const row = sameCode && view.rows.length > before.rows.length ? view.rows.length - 1 : null;
    const pegs = row === null ? [] : [...view.rows[row].pegs.replaceAll(".", "")];
    if (row !== null) {
      this.board.dropPegs(row);
      announce(describeRow(view, row));
      if (pegs.length === 0) playNote(0, { wave: "triangle" });
      pegs.forEach((mark, i) => {
        playNote(mark === BROWN ? 10 : 6, { after: 0.15 + i * PEG_BEAT, wave: "triangle" });
      });
    }
    if (view.phase === "revealed") this.#reveal(view, pegs.length * PEG_BEAT * 1000 + 150);
    else if (row === null) announce(headline(view));
  }

  /**
   * @param {View} view
   * @param {number} after milliseconds until the last peg has landed
   */
  #reveal(view, after) {
    const code =
      view.code && t("The code: {flavours}.", { flavours: sayRow(view.code, view.flavours) });
    const won = view.status === "over" && view.scores.length > 1;
    announce(headline(view), reward(view), code, won && winnersLine(view));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      (view.cracked ? cheer : sigh)();
      if (view.cracked) confetti();
      // A room has a podium of its own.
      if (!won || view.room || this.session.watching) return;
      this.#timer = setTimeout(() => celebrateWinners(this.session), SUSPENSE);
    }, after);
  }

  /** @param {number} row */
  #explain(row) {
    const { view } = this.session;
    const author = `row ${row}`;
    if (this.note.author === author) this.note.close();
    else this.note.show(author, explainPegs(view.rows[row], view), { rows: [row] });
  }
}

/** @type {import("../shell/session.js").Mount} */
export function mount(root, session) {
  const table = new Table(session);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => table.building && table.controls.onKey(event);
  fill(root, table.element);
  table.show();
  const unwatch = session.watch(() => table.show());
  const removed = new AbortController();
  const { signal } = removed;
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", (click) => table.teach(click), { signal, capture: true });
  return () => {
    unwatch();
    removed.abort();
    table.remove();
  };
}
