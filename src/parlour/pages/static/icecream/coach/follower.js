/** Follows one code on the wooden board: takes in its rows, and says how it stands. */

import { fill, h } from "../../shell/dom.js";
import { announce } from "../../shell/notices.js";
import { confetti } from "../../shell/particles.js";
import { playerName } from "../../shell/session.js";
import { cheer, grumble } from "../../shell/sound.js";
import { t, tn } from "../../shell/texts.js";
import { button, openDialog } from "../../shell/widgets.js";
import { Desk, outcomeCard } from "../desk.js";
import { sayRow } from "../pieces.js";
import { scoreboard, winnersLine } from "../scores.js";
import { Hints } from "./hints.js";
import { pegPad } from "./pad.js";
import { reviewOf } from "./review.js";
import { scoops, showLatestRow } from "./rows.js";
import { newCard, scoresOf } from "./scorecard.js";
import { askAbout } from "./screens.js";

/** @typedef {import("./scorecard.js").Scorecard} Scorecard */

export class Follower {
  #card;
  /** @type {Desk} */
  #desk;
  #page;
  /** @type {Parlour.Followed | null} */
  #standing = null;
  /** Before this code's points. @type {ReturnType<typeof scoresOf>} */
  #scores;
  /** Whether the true code is being built on the stand. */
  #telling = false;
  /** Counts what has been shown, so that a late answer from the coach can be dropped. */
  #version = 0;

  /**
   * @param {HTMLElement} root
   * @param {Scorecard} card
   * @param {{save: (card: Scorecard) => boolean, next: (card: Scorecard | null) => void}} page
   *   `save` is false if this follower has been replaced; `next` gets null after the last code
   */
  constructor(root, card, page) {
    this.#card = card;
    this.#page = page;
    this.#desk = new Desk(root, card.rules, {
      kind: "companion",
      onHint: () => hints.next(),
      onSubmit: (row) => (this.#telling ? this.#tell(row) : this.#takeGuess(row)),
      onRow: (index) => this.#correct(index),
    });
    // While a row is being corrected, only those above it count.
    const rows = () => card.rows.slice(0, card.entry?.index);
    /** @type {Hints} */
    const hints = new Hints(this.#desk, {
      rows,
      position: () => this.#version,
      ask: async (step, draft) => (await askAbout(card.rules, rows(), { step, draft })).hint,
    });
    this.#scores = scoresOf(card, null);
    this.#desk.focus();
    this.#update(false);
  }

  remove() {
    this.#version++;
    this.#desk.remove();
  }

  /** Save, and show whatever is due. */
  async #update(moved = true) {
    const [card, version] = [this.#card, ++this.#version];
    if (!this.#page.save(card)) return;
    this.#telling = false;
    this.#desk.note.close();
    const scores = await this.#scores;
    if (version !== this.#version) return;
    fill(this.#desk.heading, scoreboard(scores));
    const entry = !card.givenUp && card.entry;
    if (entry) return entry.guess ? this.#askPegs() : this.#askGuess(entry.index);
    if (card.rows.length === 0 && !card.inHead && !card.givenUp) return this.#askGuess(0);
    this.#desk.show({ rows: card.rows, phase: "revealed" }, outcomeCard(t("Thinking…")));
    const standing = await askAbout(card.rules, card.rows, { code: card.code });
    if (version !== this.#version) return;
    this.#standing = standing;
    if (standing.over || card.givenUp) this.#finish(standing, moved);
    else if (standing.trouble) this.#showTrouble(standing, moved);
    else if (card.inHead) this.#takeGuess(standing.guess ?? "");
    else this.#askGuess(card.rows.length);
  }

  /** @param {number} index */
  async #askGuess(index) {
    const { rows, rules, id } = this.#card;
    const correcting = index < rows.length;
    this.#desk.draft.begin(rules.length, correcting ? null : `${id} ${rows.length}`);
    if (correcting) this.#desk.draft.copy(rows[index].guess);
    this.#desk.show({ rows: rows.slice(0, index), phase: "guessing", notes: id });
    if (rows.length > 0) return;
    const match = await this.#scores;
    const turn = t("{name} sets the code, and {other} guesses.", {
      name: playerName(match, match.setter ?? 0),
      other: playerName(match, match.guesser),
    });
    this.#say([h("b", {}, turn, " "), t("Copy each guess from the board.")]);
  }

  /** @param {string} guess */
  #takeGuess(guess) {
    const { rows, entry } = this.#card;
    const pegs = entry?.pegs ?? ".".repeat(guess.length);
    this.#card.entry = { index: entry?.index ?? rows.length, guess, pegs };
    this.#update();
  }

  #askPegs() {
    const card = this.#card;
    const { rows, rules, inHead, entry } = card;
    if (!entry?.guess) return;
    const { index, guess } = entry;
    const shown = () => rows.toSpliced(index, 1, { guess, pegs: entry.pegs });
    /** @param {import("../pieces.js").Row[]} settled */
    const settle = (settled) => {
      Object.assign(card, { rows: settled, entry: null });
      announce(tn("The board has {n} row.", "The board has {n} rows.", settled.length));
      this.#update();
    };
    const changeScoops = async () => {
      entry.guess = null;
      await this.#update();
      this.#desk.draft.copy(guess);
    };
    /** @param {string} pegs */
    const onChange = (pegs) => {
      entry.pegs = pegs;
      if (this.#page.save(card)) this.#desk.show({ rows: shown(), phase: "revealed" }, pad);
    };
    const remove = () => settle(rows.toSpliced(index, 1));
    const tools = [
      !inHead && button(t("Change the scoops"), changeScoops, { icon: "edit", kind: "square" }),
      index < rows.length && button(t("Remove this row"), remove, { icon: "bin", kind: "square" }),
      button(t("Done"), () => settle(shown()), { icon: "check", kind: "primary" }),
    ];
    const pad = pegPad({ guess, pegs: entry.pegs }, rules, onChange, tools);
    this.#desk.show({ rows: shown(), phase: "revealed" }, pad);
    this.#say(this.#pegsPrompt(index), [index]);
    announce(sayRow(guess, rules.flavours));
  }

  /** @param {number} index */
  #pegsPrompt(index) {
    const { rows, rules, inHead } = this.#card;
    const how = rules.positional && h("span", {}, " ", t("Tap a scoop to change its peg."));
    const question = t("Which pegs does row {row} get?", { row: index + 1 });
    if (!inHead || rows.length > 0) return [question, how];
    const task = rules.doubles
      ? t("Think of a code of these flavours. One may appear twice.")
      : t("Think of a code of these flavours, with none twice.");
    const digits = rules.flavours.map((_, flavour) => flavour + 1).join("");
    return [
      h("b", {}, task),
      scoops(digits, rules.flavours),
      t("Which pegs does my guess get?"),
      how,
    ];
  }

  /** @param {number} index */
  #correct(index) {
    const row = this.#card.rows[index];
    if (!row || (this.#card.entry?.index === index && !this.#card.givenUp)) return;
    this.#card.givenUp = false;
    const told = this.#card.code && this.#standing?.suspects.find((s) => s.row === index + 1);
    this.#card.entry = { index, ...row, ...(told && { pegs: told.pegs[0] }) };
    this.#update();
    this.#desk.focus();
  }

  /**
   * @param {Parlour.Followed} standing
   * @param {boolean} moved
   */
  #showTrouble({ trouble, suspects }, moved) {
    const { rows, code } = this.#card;
    const numbers = suspects.map(({ row }) => row);
    const doubt = tn(
      "Row {rows} could be wrong. Tap it to correct it.",
      "Rows {rows} could be wrong. Tap one to correct it.",
      numbers.length,
      { rows: numbers.map(String) },
    );
    const correct = t("Correct row {row}", { row: numbers.at(-1) ?? 0 });
    const actions = [
      button(code ? t("Change the code") : t("Tell the code"), () => this.#askCode()),
      button(correct, () => this.#correct((numbers.at(-1) ?? 0) - 1), { kind: "primary" }),
    ];
    const panel = outcomeCard(t("These pegs cannot all be true."), [], actions);
    this.#desk.show({ rows, phase: "revealed", code }, panel);
    const indexes = numbers.map((row) => row - 1);
    this.#say([trouble, !code && h("b", {}, " ", doubt)], indexes);
    if (moved) grumble();
  }

  #askCode() {
    this.#telling = true;
    this.#desk.draft.begin(this.#card.rules.length, null);
    this.#desk.show({ rows: this.#card.rows, phase: "setting", hints: false });
    this.#say([t("Build the code on the stand, and I will find the wrong pegs.")]);
  }

  /** @param {string} code */
  async #tell(code) {
    const version = this.#version;
    // The coach is the judge of what a code may be.
    await askAbout(this.#card.rules, [], { code });
    if (version !== this.#version) return;
    this.#card.code = code;
    this.#update();
  }

  /**
   * @param {Parlour.Followed} standing
   * @param {boolean} moved
   */
  async #finish({ cracked, points, review }, moved) {
    const [card, version] = [this.#card, this.#version];
    const match = await scoresOf(card, points);
    if (version !== this.#version) return;
    fill(this.#desk.heading, scoreboard(match));
    const over = match.winners.length > 0;
    const winning = review?.guesses.at(-1)?.guess;
    const result = cracked
      ? t("Cracked on try {row}!", { row: review?.guesses.length ?? 0 })
      : t("Not cracked this time.");
    const name = playerName(match, match.guesser);
    const reward =
      card.names.length > 1
        ? tn("{name} gets {n} point.", "{name} gets {n} points.", points, { name })
        : tn("{n} point", "{n} points", points);
    const showReview = () => review && openDialog(t("Review"), reviewOf(review, card.rules));
    const [label, next] = card.inHead
      ? [t("Play again"), () => newCard(card)]
      : over
        ? [t("New game"), () => null]
        : [t("Next code"), () => newCard(card, [...card.points, points])];
    const undo = () => {
      card.givenUp = false;
      this.#update();
    };
    const actions = [
      card.givenUp && button(t("Undo"), undo, { icon: "undo" }),
      review && button(t("Review"), showReview, { icon: "chart" }),
      button(label, () => this.#page.next(next()), { kind: "primary" }),
    ];
    const title = over && card.names.length > 1 ? winnersLine(match) : result;
    const panel = outcomeCard(title, [h("p", {}, reward)], actions);
    this.#desk.show({ rows: card.rows, phase: "revealed", code: winning ?? card.code }, panel);
    announce(title, reward);
    if (moved && cracked) {
      cheer();
      confetti();
    }
  }

  /**
   * @param {import("../../shell/dom.js").Child[]} words
   * @param {number[]} [rows]
   */
  #say(words, rows) {
    this.#desk.note.show("companion", [h("p", {}, words)], { rows });
    showLatestRow();
  }
}
