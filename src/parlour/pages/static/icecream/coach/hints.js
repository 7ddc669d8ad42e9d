/** Hints in steps, shown on the table's note. Each press gives away a little more. */

import { h, set } from "../../shell/dom.js";
import { announce } from "../../shell/notices.js";
import { complain } from "../../shell/problem.js";
import { t } from "../../shell/texts.js";
import { button } from "../../shell/widgets.js";
import { scoops, showLatestRow } from "./rows.js";

const COUNT = 1;
export const CHECK = 2;
const DEDUCE = 3;
const GUESS = 4;

/**
 * @typedef {object} Hint
 * @property {number} step
 * @property {string} text
 * @property {number[]} rows those that it cites, counted from 1
 * @property {string} [guess]
 * @property {{text: string, rows: number[]}[]} [others] further deductions
 */

/**
 * @typedef {object} Source
 * @property {() => {flavours: string[], rows: unknown[]}} view
 * @property {() => unknown} position changes whenever earlier hints no longer apply
 * @property {(step: number, draft: string) => Promise<Hint>} ask
 * @property {() => boolean} [costsRecord] whether a hint would be the first of a real game
 * @property {boolean} [puzzle] only one code fits, so give every deduction before that code
 */

/**
 * A draft as the coach reads it, with a dot for each empty place.
 * @param {import("../draft.js").Draft} draft
 */
const written = ({ places }) => places.map((digit) => digit || ".").join("");

export class Hints {
  #source;
  #draft;
  #note;
  /** @type {unknown} */
  #position;
  /** The furthest step given in this position. */
  #reached = 0;
  #checked = "";
  /** Deductions still to be given. @type {Hint[]} */
  #queue = [];
  #asking = false;
  #warned = false;

  /**
   * @param {Source} source
   * @param {import("../draft.js").Draft} draft
   * @param {import("../note.js").Note} note
   */
  constructor(source, draft, note) {
    this.#source = source;
    this.#draft = draft;
    this.#note = note;
    this.button = button(t("Hint"), () => this.next(), { icon: "hint", kind: "square" });
  }

  async next() {
    if (this.#asking) return;
    if (!this.#warned && this.#source.costsRecord?.()) return this.#warn();
    const position = this.#source.position();
    if (position !== this.#position) {
      [this.#position, this.#reached, this.#checked, this.#queue] = [position, 0, "", []];
    }
    const [step, draft] = [this.#nextStep(), written(this.#draft)];
    const queued = step === DEDUCE && this.#queue.shift();
    if (queued) return this.#show(queued);
    this.#wait(true);
    const hint = await this.#source.ask(step, draft).catch(complain);
    this.#wait(false);
    if (!hint || position !== this.#source.position()) return;
    this.#reached = Math.max(this.#reached, step);
    if (step === CHECK) this.#checked = draft;
    if (this.#source.puzzle && hint.others) this.#queue = hint.others.map((o) => ({ ...o, step }));
    this.#show(hint);
  }

  /**
   * Show something on the note, with a button that goes on.
   * @param {import("../../shell/dom.js").Child[]} content
   * @param {string} label
   * @param {() => void} action
   * @param {number[]} [rows] counted from 0
   */
  #offer(content, label, action, rows) {
    const refocus = this.#note.element.contains(document.activeElement);
    const onward = button(label, action);
    const hint = h("div", { class: "hint" }, h("div", { class: "hint-words" }, content), onward);
    this.#note.show("hint", [hint], { rows, onDismiss: () => this.button.focus() });
    showLatestRow();
    if (refocus) onward.focus();
  }

  #warn() {
    this.#warned = true;
    const warning = h("p", {}, t("A game with hints sets no record."));
    this.#offer([warning], t("Give me a hint"), () => this.next());
  }

  /** @param {boolean} asking */
  #wait(asking) {
    this.#asking = asking;
    set(this.button, { "aria-busy": asking || null });
  }

  /** Steps with nothing to say are passed over, and a changed draft is checked again. */
  #nextStep() {
    const { puzzle, view } = this.#source;
    const pegs = view().rows.length > 0;
    if (this.#reached < COUNT && !puzzle) return COUNT;
    if (pegs && !this.#draft.empty && written(this.#draft) !== this.#checked) return CHECK;
    return pegs && (this.#reached < DEDUCE || this.#queue.length > 0) ? DEDUCE : GUESS;
  }

  /** @param {Hint} hint */
  #show({ text, rows, guess }) {
    const words = h("p", {}, text);
    const cited = rows.map((row) => row - 1);
    if (guess) {
      const picture = scoops(guess, this.#source.view().flavours);
      this.#offer([picture, words], t("Use it"), () => this.#use(guess));
      return announce(picture.ariaLabel ?? "");
    }
    const last = this.#source.puzzle ? t("Show the code") : t("Best guess");
    this.#offer([words], this.#nextStep() === GUESS ? last : t("More"), () => this.next(), cited);
  }

  /** @param {string} guess */
  #use(guess) {
    this.#draft.copy(guess);
    this.#checked = guess;
    this.#note.close();
    /** @type {HTMLElement | null | undefined} */
    const submit = this.button.parentElement?.querySelector(".submit");
    submit?.focus();
  }
}

/**
 * @param {import("../pieces.js").Session} session
 * @param {import("../draft.js").Draft} draft
 * @param {import("../note.js").Note} note
 * @returns {HTMLElement}
 */
export function hintButton(session, draft, note) {
  /** @type {Source} */
  const source = {
    view: () => session.view,
    position: () => session.view.turn,
    costsRecord: () => !session.view.hinted,
    ask: (step, row) => session.ask({ topic: "hint", step, draft: row }),
  };
  return new Hints(source, draft, note).button;
}
