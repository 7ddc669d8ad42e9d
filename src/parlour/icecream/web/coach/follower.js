/** Follows one code on the wooden board: takes in its rows, and says how it stands. */

import { fill, h } from "../../../shell/web/dom.js";
import { announce } from "../../../shell/web/notices.js";
import { confetti } from "../../../shell/web/particles.js";
import { playerName } from "../../../shell/web/session.js";
import { cheer, grumble } from "../../../shell/web/sound.js";
import { t, tn } from "../../../shell/web/texts.js";
import { button, openDialog } from "../../../shell/web/widgets.js";
import { Desk, outcomeCard } from "../desk.js";
import { DIGITS, sameRules, sayRepeats, sayRow } from "../pieces.js";
import { scoreboard, winnersLine } from "../scores.js";
import { Hints } from "./hints.js";
import { pegPad, withNextPeg } from "./pad.js";
import { reviewOf } from "./review.js";
import { scoops, showLatestRow } from "./rows.js";
import { newCard, pastWith, scoresOf, undone } from "./scorecard.js";
import { askAbout, askTerms } from "./screens.js";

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
  /** In the page's language, which may have changed since the card was made. */
  #title;
  #undo;
  #giveUp;
  /** Counts what has been shown, so that a late answer from the coach can be dropped. */
  #version = 0;

  /**
   * @param {HTMLElement} root
   * @param {Scorecard} card
   * @param {{save: (card: Scorecard) => boolean, next: (card: Scorecard) => void}} page
   *   `save` is false if this follower has been replaced
   */
  constructor(root, card, page) {
    this.#card = card;
    this.#page = page;
    this.#desk = new Desk(root, card.rules, {
      kind: "companion",
      onHint: () => hints.next(),
      onSubmit: (row) => (card.telling ? this.#tell(row) : this.#takeGuess(row)),
      onRow: (index, place) => this.#tapRow(index, place),
    });
    const looks = { icon: "undo", kind: "quiet square corner undo" };
    this.#undo = button(t("Undo"), () => page.next(undone(card)), looks);
    const flag = { icon: "flag", kind: "quiet square corner give-up" };
    this.#giveUp = button(t("Give up"), () => this.#step({ givenUp: true }), flag);
    this.#desk.board.element.append(this.#undo, this.#giveUp);
    // While a row is being corrected, only those above it count.
    const rows = () => card.rows.slice(0, card.entry?.index);
    /** @type {Hints} */
    const hints = new Hints(this.#desk, {
      rows,
      position: () => this.#version,
      ask: async (step, draft) => (await askAbout(card.rules, rows(), { step, draft })).hint,
    });
    this.#scores = scoresOf(card, null);
    this.#title = askTerms(sameRules(card.rules)).then(({ title }) => title);
    this.#desk.focus();
    this.#update(false);
  }

  remove() {
    this.#version++;
    this.#desk.remove();
  }

  /** @param {Partial<Scorecard>} change one that can be undone */
  #step(change) {
    Object.assign(this.#card, { past: pastWith(this.#card) }, change);
    this.#update();
  }

  /** Save, and show whatever is due. */
  async #update(moved = true) {
    const [card, version] = [this.#card, ++this.#version];
    if (!this.#page.save(card)) return;
    this.#undo.hidden = !card.past?.length;
    this.#desk.note.close();
    const [scores, title] = await Promise.all([this.#scores, this.#title]);
    if (version !== this.#version) return;
    fill(this.#desk.heading, scoreboard({ ...scores, title }));
    this.#giveUp.hidden = Boolean(card.givenUp);
    const entry = !card.givenUp && card.entry;
    if (entry) return entry.guess ? this.#askPegs() : this.#askGuess(entry.index);
    if (card.telling && !card.givenUp) return this.#askCode();
    if (card.rows.length === 0 && !card.inHead && !card.givenUp) return this.#askGuess(0);
    this.#desk.show({ rows: card.rows, phase: "revealed" }, outcomeCard(t("Thinking…")));
    const told = { code: card.code, given_up: card.givenUp };
    const standing = await askAbout(card.rules, card.rows, told);
    if (version !== this.#version) return;
    this.#standing = standing;
    if (standing.over) this.#finish(standing, moved);
    else if (standing.trouble) this.#showTrouble(standing, moved);
    else if (card.inHead) this.#takeGuess(standing.guess ?? "");
    else this.#askGuess(card.rows.length);
  }

  /** @param {number} index */
  async #askGuess(index) {
    const { rows, rules, id } = this.#card;
    this.#desk.draft.begin(rules.length, `${id} ${index}`);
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
      announce(tn("The board has {n} row.", "The board has {n} rows.", settled.length));
      this.#step({ rows: settled, entry: null });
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
    return [
      h("b", {}, t("Think of a code of these flavours."), " ", sayRepeats(rules)),
      scoops(DIGITS.slice(0, rules.flavours.length), rules.flavours),
      t("Which pegs does my guess get?"),
      how,
    ];
  }

  /**
   * @param {number} index
   * @param {number} place
   */
  #tapRow(index, place) {
    const { entry, rules, givenUp } = this.#card;
    if (entry?.index !== index || givenUp) return this.#correct(index);
    if (!rules.positional || place < 0) return;
    entry.pegs = withNextPeg(entry.pegs, place);
    if (this.#page.save(this.#card)) this.#askPegs();
  }

  /** @param {number} index */
  #correct(index) {
    const row = this.#card.rows[index];
    if (!row) return;
    const told = this.#card.code && this.#standing?.suspects.find((s) => s.row === index + 1);
    const entry = { index, ...row, ...(told && { pegs: told.pegs[0] }) };
    // A row that was being entered gives way, and Undo brings it back.
    this.#step({ entry, givenUp: false, telling: false });
    this.#desk.focus();
  }

  /**
   * @param {Parlour.Followed} standing
   * @param {boolean} moved
   */
  #showTrouble({ headline = "", trouble, doubt, suspects, wrong_row: row }, moved) {
    const { rows, code } = this.#card;
    const tell = code ? t("Change the code") : t("Tell the code");
    const actions = [
      button(tell, () => this.#step({ telling: true }), { kind: row ? "" : "primary" }),
      row &&
        button(t("Correct row {row}", { row }), () => this.#correct(row - 1), { kind: "primary" }),
    ];
    this.#desk.show({ rows, phase: "revealed", code }, outcomeCard(headline, [], actions));
    const indexes = suspects.map((suspect) => suspect.row - 1);
    this.#say([trouble, doubt && h("b", {}, " ", doubt)], indexes);
    if (moved) grumble();
  }

  #askCode() {
    const { rules, id } = this.#card;
    this.#desk.draft.begin(rules.length, `${id} code`);
    this.#desk.show({ rows: this.#card.rows, phase: "setting", hints: false });
    this.#say([t("Build the code on the stand, and I will find the wrong pegs.")]);
  }

  /** @param {string} code */
  async #tell(code) {
    const version = this.#version;
    // The coach is the judge of what a code may be.
    await askAbout(this.#card.rules, [], { code });
    if (version !== this.#version) return;
    this.#step({ code, telling: false });
  }

  /**
   * @param {Parlour.Followed} standing
   * @param {boolean} moved
   */
  async #finish({ headline = "", cracked, points, review }, moved) {
    const [card, version] = [this.#card, this.#version];
    const match = { ...(await scoresOf(card, points)), title: await this.#title };
    if (version !== this.#version) return;
    fill(this.#desk.heading, scoreboard(match));
    this.#giveUp.hidden = true;
    const over = match.winners.length > 0;
    const winning = review?.guesses.at(-1)?.guess;
    const name = playerName(match, match.guesser);
    const reward =
      card.names.length > 1
        ? tn("{name} gets {n} point.", "{name} gets {n} points.", points, { name })
        : tn("{n} point", "{n} points", points);
    const showReview = () => review && openDialog(t("Review"), reviewOf(review, card.rules));
    const onward = (/** @type {number[]} */ points) => ({
      ...newCard(card, points),
      past: pastWith(card),
    });
    const [label, next] = card.inHead
      ? [t("Next code"), () => onward([])]
      : over
        ? [t("New game"), () => ({ ...card, putAway: true })]
        : [t("Next code"), () => onward([...card.points, points])];
    const actions = [
      review && button(t("Review"), showReview, { icon: "chart" }),
      button(label, () => this.#page.next(next()), { kind: "primary" }),
    ];
    const won = over && card.names.length > 1;
    const title = won ? winnersLine(match) : headline;
    const panel = outcomeCard(title, [h("p", {}, won && `${t("Last code:")} `, reward)], actions);
    this.#desk.show({ rows: card.rows, phase: "revealed", code: winning ?? card.code }, panel);
    announce(title, reward);
    if (moved && cracked) {
      cheer();
      confetti();
    }
  }

  /**
   * @param {import("../../../shell/web/dom.js").Child[]} words
   * @param {number[]} [rows]
   */
  #say(words, rows) {
    this.#desk.note.show("companion", [h("p", {}, words)], { rows });
    showLatestRow();
  }
}
