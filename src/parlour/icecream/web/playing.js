/** Ice Cream Code's table: a desk that follows a session. */

import { fill, h, set } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { confetti } from "../../shell/web/particles.js";
import { playerName } from "../../shell/web/session.js";
import { cheer, note as playNote, sigh } from "../../shell/web/sound.js";
import { t } from "../../shell/web/texts.js";
import { confirm } from "../../shell/web/widgets.js";
import { actOut, wholeRow } from "./acting.js";
import { PEG_BEAT } from "./board.js";
import { Hints } from "./coach/hints.js";
import { Desk } from "./desk.js";
import { explainRow } from "./explain.js";
import { giveUpButton } from "./giving-up.js";
import { Guide } from "./guide.js";
import { handOver, sharesDevice } from "./handover.js";
import { PuzzleInPlay } from "./ladder/playing.js";
import { celebrateWinners, headline, outcome, reward } from "./outcome.js";
import { BROWN, describeRow, sayCode, sayRepeats } from "./pieces.js";
import { scoreboard, winnersLine } from "./scores.js";
import { sendButton } from "./sending.js";

/** @typedef {import("./pieces.js").View} View */

/** Milliseconds in which the last pegs and the lifted cover can be seen before the winners. */
const SUSPENSE = 1600;

class MatchInPlay {
  /** @type {View | null} */
  #shown = null;
  #timer = 0;
  /** @type {HTMLDialogElement | undefined} */
  #cover;

  /**
   * @param {HTMLElement} root
   * @param {import("./pieces.js").Session} session
   */
  constructor(root, session) {
    this.session = session;
    /** @type {Desk} */
    this.desk = new Desk(root, session.view, {
      kind: "match",
      onSubmit: (row) => this.#submit(row),
      onRandom: () => session.pending.length > 0 || session.send({ random_code: true }),
      onRow: (row) => this.#explain(row),
      onHint: () => hints.next(),
      onDraft: () => this.#guide(),
      waiting: () => session.pending.length > 0,
    });
    const hints = new Hints(this.desk, {
      rows: () => session.view.rows,
      position: () => session.view.turn,
      costsRecord: () => !session.view.hinted && session.view.levels.length === 0,
      ask: (step, draft) => session.ask({ topic: "hint", step, draft }),
    });
    this.guide = new Guide(this.desk.note);
    this.desk.board.element.append(giveUpButton(session), sendButton(session));
    const { signal } = this.desk;
    document.addEventListener("click", (click) => this.#teach(click), { signal, capture: true });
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
    if (moved) {
      this.desk.note.close();
      this.#cover?.close();
      const keptAs = view.phase === "guessing" ? `${view.id} ${view.turn}` : null;
      if (!this.session.watching) this.desk.draft.forget();
      this.desk.draft.begin(view.length, keptAs);
    }
    fill(this.desk.heading, scoreboard(view));
    const guessing = view.phase === "guessing";
    const notes = guessing ? `${view.id} ${view.earlier.length}` : null;
    this.desk.show(
      { ...view, notes, hints: guessing && view.may_hint },
      this.building ? undefined : outcome(this.session),
    );
    if (!moved) return;
    if (before && view.turn > before.turn) this.#react(view, before);
    this.#prompt(view);
    // Last, as a note moves the rows.
    if (before && view.level === "junior" && view.rows.length > 0)
      this.#actOut(view.rows.length - 1);
    this.desk.controls.catchUp(guessing && view.rows.length > 0);
  }

  /** @param {string} row */
  async #submit(row) {
    const { phase, rows, turn } = this.session.view;
    if (phase === "setting") return this.session.send({ code: row });
    const twin = rows.findIndex(({ guess }) => guess === row);
    if (twin >= 0) {
      const why = t("It is the same as row {row}, so it will get the same pegs.", {
        row: twin + 1,
      });
      const sure = await confirm(t("Try this row again?"), why, t("Check it anyway"));
      if (!sure || turn !== this.session.view.turn) return;
    }
    this.session.send({ guess: row });
  }

  /** Asked for from the help. @param {MouseEvent} click */
  #teach(click) {
    const link = click.target instanceof Element && click.target.closest("#lesson");
    if (!link || !this.building || this.session.view.phase !== "guessing") return;
    click.preventDefault();
    link.closest("dialog")?.close();
    this.guide.restart(this.session.view);
    this.#guide();
  }

  remove() {
    clearTimeout(this.#timer);
    this.#cover?.close();
    this.desk.remove();
  }

  #guide() {
    const { view } = this.session;
    const learning = this.building && view.phase === "guessing";
    set(this.desk.element, { "data-guide": learning && this.guide.follow(view, this.desk.draft) });
  }

  /** @param {View} view */
  #prompt(view) {
    if (!this.building) return;
    if (view.phase === "setting") {
      const [name, other] = [playerName(view, view.setter ?? 0), playerName(view, view.guesser)];
      const task = sharesDevice(view)
        ? t("{name}, build a code on the stand. {other}, look away!", { name, other })
        : t("{name}, build a code on the stand.", { name });
      this.desk.note.show("task", [h("p", {}, h("b", {}, task), " ", sayRepeats(view))]);
    } else if (sharesDevice(view) && view.rows.length === 0 && this.desk.draft.empty) {
      // Focus must not come back to the flavour that the setter picked last.
      this.desk.focus();
      this.#cover = handOver(view, () => this.desk.focus());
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
      this.desk.board.dropPegs(row);
      announce(describeRow(view.rows[row], row, view));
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
    const code = view.code && sayCode(view.code, view.flavours);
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
  async #explain(row) {
    const { view } = this.session;
    const author = `row ${row}`;
    if (this.desk.note.author === author) this.desk.note.close();
    else this.desk.note.show(author, await explainRow(view, row), { rows: [row] });
    this.desk.board.rowAt(row).scrollIntoView({ block: "nearest" });
    this.#actOut(row);
  }

  /** @param {number} row */
  #actOut(row) {
    const { positional, length, phase } = this.session.view;
    const acted = positional && phase === "guessing" && this.building;
    actOut(this.desk.board.element, acted ? wholeRow(row, length) : []);
  }
}

/** @type {import("../../shell/web/session.js").Mount} */
export function mount(root, session) {
  const lay = () => new (session.view.puzzle ? PuzzleInPlay : MatchInPlay)(root, session);
  let table = lay();
  table.show();
  const unwatch = session.watch(() => {
    // Where each guesses at their own level, the next code may need another board.
    const isAnother = session.view.level !== table.desk.rules.level;
    if (isAnother) {
      table.remove();
      table = lay();
      table.desk.focus();
    }
    table.show();
  });
  return () => {
    unwatch();
    table.remove();
  };
}
