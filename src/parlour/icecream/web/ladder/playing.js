/** A deduction puzzle's table. Its rows are given, and the answer is built on the stand. */

import { fill, h, set, shake } from "../../../shell/web/dom.js";
import { announce } from "../../../shell/web/notices.js";
import { confetti } from "../../../shell/web/particles.js";
import { compareButton } from "../../../shell/web/share.js";
import { cheer, grumble, sigh } from "../../../shell/web/sound.js";
import { t } from "../../../shell/web/texts.js";
import { button } from "../../../shell/web/widgets.js";
import { actOut, leftToRight, wholeRow } from "../acting.js";
import { Desk, outcomeCard } from "../desk.js";
import { explainRow } from "../explain.js";
import { giveUpButton } from "../giving-up.js";
import { peg, sayCode, sayPegs, sayRepeats } from "../pieces.js";
import { sendButton } from "../sending.js";
import { puzzleName } from "../words.js";
import { playPuzzle, puzzleStars } from "./play.js";

/** @typedef {import("../pieces.js").View & {puzzle: Parlour.RiddleView}} View */

/** The chapters that need no reading. */
const WORDLESS = 2;

export class PuzzleInPlay {
  /** @type {View | null} */
  #shown = null;
  /** @type {import("./reasoning.js").Reasoning | null} */
  #reasoning = null;
  #hinted = false;

  /**
   * @param {HTMLElement} root
   * @param {import("../../../shell/web/session.js").Session<View>} session
   */
  constructor(root, session) {
    const { view } = session;
    this.session = session;
    /** @type {Desk} */
    this.desk = new Desk(root, view, {
      kind: "puzzle",
      distinct: true,
      onSubmit: (row) => this.#answer(row),
      onRow: (row) => this.#explain(row),
      onHint: () => this.#watch("reasoning"),
      onDraft: () => this.#followDraft(),
      waiting: () => session.pending.length > 0,
    });
    this.desk.board.element.append(giveUpButton(session), sendButton(session));
    this.desk.draft.begin(view.length, view.id);
    const { number, title, step, steps } = view.puzzle;
    const names = [
      number ? puzzleName(number) : t("Step {step} of {steps}", { step: (step ?? 0) + 1, steps }),
      title,
    ];
    const spans = names.map((name) => h("span", {}, name));
    fill(this.desk.heading, h("p", { class: "occasion" }, spans));
  }

  show() {
    const [view, before] = [this.session.view, this.#shown];
    if (before?.revision === view.revision && before.turn === view.turn) return;
    this.#shown = view;
    if (before?.turn === view.turn && this.#reasoning) return;
    this.#lay();
    if (before?.turn === view.turn) return;
    this.desk.note.close();
    const fault = view.puzzle.wrong.at(-1);
    if (view.status === "over") before && this.#celebrate();
    else if (fault && before) this.#refuse(fault);
    else if (fault) this.#showFault(fault);
    else this.#introduce();
    this.desk.controls.catchUp(view.status !== "over");
  }

  remove() {
    this.desk.remove();
  }

  #lay() {
    const { view, watching } = this.session;
    const { rows, code, puzzle } = view;
    this.#reasoning = null;
    if (view.status === "over") {
      this.desk.show({ rows, phase: "revealed", code }, this.#outcome());
    } else if (watching) {
      const trial = puzzle.wrong.length > 0 ? [...(puzzle.wrong.at(-1)?.answer ?? "")] : undefined;
      this.desk.show({ rows, phase: "guessing", trial }, outcomeCard(t("Thinking…")));
    } else {
      this.desk.show({ rows, phase: "setting", hints: view.may_hint, notes: view.id });
    }
  }

  #introduce() {
    const { view, watching } = this.session;
    const { lesson, chapter, opens_chapter } = view.puzzle;
    const task = h("span", {}, t("Build the code on the stand."), " ", sayRepeats(view));
    this.desk.note.show("task", [h("p", {}, h("b", {}, lesson), " ", task)]);
    if (!view.positional || watching) return;
    const acted = opens_chapter || chapter === 1 ? view.rows.length : Number(chapter <= WORDLESS);
    actOut(this.desk.board.element, leftToRight(view.rows.slice(0, acted), view.length));
  }

  #followDraft() {
    const { draft, element } = this.desk;
    const { chapter, wrong } = this.session.view.puzzle;
    const spoilt = wrong.some(({ answer }) => answer === draft.text);
    if (spoilt) draft.spoil();
    // Shows one who cannot read what to tap next.
    const next = draft.complete && !spoilt ? "check" : "fill";
    set(element, { "data-guide": chapter <= WORDLESS && next });
  }

  /** @param {string} row */
  #answer(row) {
    const known = this.session.view.puzzle.wrong.find(({ answer }) => answer === row);
    if (known) this.#refuse(known);
    else this.session.send({ guess: row });
  }

  /** @param {Parlour.WrongAnswer} fault */
  #showFault({ row, pegs }) {
    const { positional } = this.session.view;
    const words = t("With your answer, row {row} would get other pegs:", { row: row + 1 });
    const label = { class: "would-be wood", role: "img", "aria-label": sayPegs(pegs, positional) };
    const wouldBe = h("span", label, [...pegs].map(peg));
    const line = h("p", {}, h("b", {}, t("Not yet.")), " ", words, " ", wouldBe);
    this.desk.note.show("fault", [line], { rows: [row], broken: true });
    announce(label["aria-label"]);
  }

  /** @param {Parlour.WrongAnswer} fault */
  #refuse(fault) {
    const [{ row, pegs }, { rows, positional }, { board }] = [fault, this.session.view, this.desk];
    this.#showFault(fault);
    grumble();
    shake(board.rowAt(row));
    const place = [...pegs].findIndex((mark, at) => mark !== rows[row].pegs[at]);
    actOut(board.element, positional ? [{ row, place }] : []);
  }

  /** @param {number} row */
  async #explain(row) {
    const { view } = this.session;
    if (view.positional) actOut(this.desk.board.element, wholeRow(row, view.length));
    if (this.#reasoning) return;
    this.desk.note.show("row", await explainRow(view, row), { rows: [row] });
  }

  /** @param {"reasoning" | "solution"} topic */
  async #watch(topic) {
    const { turn, rows } = this.session.view;
    const { Reasoning } = await import("./reasoning.js");
    /** @type {Parlour.Thought[]} */
    const thoughts = await this.session.ask({ topic });
    this.#hinted ||= topic === "reasoning";
    if (turn !== this.session.view.turn || thoughts.length === 0) return;
    this.#reasoning = new Reasoning(this.desk, rows, thoughts, (placed) => {
      actOut(this.desk.board.element, []);
      this.desk.note.close();
      this.#lay();
      if (!this.desk.building) return;
      if (placed.some(Boolean)) this.desk.draft.copy(placed);
      this.desk.controls.readyToCheck();
    });
    this.#reasoning.turnTo(0);
    this.#reasoning.later.focus();
  }

  #celebrate() {
    const { cracked, ending, code, flavours, score } = this.session.view;
    actOut(this.desk.board.element, []);
    const earned = cracked && this.#stars(score).ariaLabel;
    announce(ending ?? "", earned || undefined, code && sayCode(code, flavours));
    (cracked ? cheer : sigh)();
    if (cracked) confetti();
  }

  /** @param {number} earned */
  #stars(earned) {
    return puzzleStars(earned, this.#hinted || this.session.view.hinted ? 0 : earned);
  }

  #outcome() {
    const { view, watching } = this.session;
    const { cracked, code, score, room, puzzle } = view;
    const ending = view.ending ?? "";
    const watch = () => this.#watch("solution");
    const why = code && button(t("Watch the reasoning"), watch, { icon: "hint", kind: "square" });
    const lines = [
      cracked && h("p", {}, this.#stars(score)),
      !code && h("p", { class: "muted small" }, t("The code is shown once all have finished.")),
    ];
    if (room || watching) return outcomeCard(ending, lines, [why]);
    const again = !cracked && puzzle.number !== null;
    const onward = () => playPuzzle(again ? puzzle.number : puzzle.next, { replace: true });
    return outcomeCard(ending, lines, [
      button(t("All the puzzles"), "icecream/puzzles/", { icon: "puzzle", kind: "square" }),
      why,
      compareButton(view) ??
        (again
          ? button(t("Try again"), onward, { icon: "retry", kind: "primary" })
          : button(t("Next puzzle"), onward, { icon: "play", kind: "primary" })),
    ]);
  }
}
