/**
 * Hints in steps, shown on the table's note. Each press gives away a little more.
 * Where pegs sit by place, no step needs reading.
 */

import { h } from "../../../shell/web/dom.js";
import { announce } from "../../../shell/web/notices.js";
import { t } from "../../../shell/web/texts.js";
import { button, icon } from "../../../shell/web/widgets.js";
import { actHint, actOut } from "../acting.js";
import { actPicture, scoops, showLatestRow } from "./rows.js";

const COUNT = 1;
export const CHECK = 2;
const DEDUCE = 3;
const GUESS = 4;

/** @typedef {Parlour.Remark & {guess?: string, sure?: boolean, fits?: boolean}} Hint */

/**
 * @typedef {object} Source
 * @property {() => unknown[]} rows
 * @property {() => unknown} position changes whenever earlier hints no longer apply
 * @property {(step: number, draft: string) => Promise<Parlour.CodeHint | undefined>} ask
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
  #desk;
  /** @type {unknown} */
  #position;
  /** The furthest step given in this position. */
  #reached = 0;
  #checked = "";
  /** Deductions still to be given. @type {Hint[]} */
  #queue = [];
  #warned = false;

  /**
   * @param {import("../desk.js").Desk} desk
   * @param {Source} source
   */
  constructor(desk, source) {
    this.#desk = desk;
    this.#source = source;
  }

  get #wordless() {
    return this.#desk.rules.positional;
  }

  async next() {
    if (!this.#warned && this.#source.costsRecord?.()) return this.#warn();
    const position = this.#source.position();
    if (position !== this.#position) {
      [this.#position, this.#reached, this.#checked, this.#queue] = [position, 0, "", []];
    }
    const [step, draft] = [this.#nextStep(), written(this.#desk.draft)];
    const queued = step === DEDUCE && this.#queue.shift();
    if (queued) return this.#show(queued);
    const hint = await this.#source.ask(step, draft);
    if (!hint || position !== this.#source.position()) return;
    this.#reached = Math.max(this.#reached, step);
    if (step === CHECK) this.#checked = draft;
    if ((this.#source.puzzle || this.#wordless) && hint.others) this.#queue = hint.others;
    this.#show(hint);
  }

  /**
   * Show something on the note, with a button that goes on.
   * @param {import("../../../shell/web/dom.js").Child[]} content
   * @param {string} label
   * @param {() => unknown} action
   * @param {{rows?: number[], sign?: string}} [options] `rows` count from 0, and the icon `sign`
   *   stands for the label where no step needs reading
   */
  #offer(content, label, action, { rows, sign = "forward" } = {}) {
    const refocus = this.#desk.note.element.contains(document.activeElement);
    const onward = button(label, action, this.#wordless ? { icon: sign, kind: "square" } : {});
    const hint = h("div", { class: "hint" }, h("div", { class: "hint-words" }, content), onward);
    this.#desk.note.show("hint", [hint], {
      rows,
      onDismiss: () => this.#desk.controls.hint.focus(),
    });
    actOut(this.#desk.board.element, []);
    showLatestRow();
    if (refocus) onward.focus();
  }

  #warn() {
    this.#warned = true;
    const warning = h("p", {}, t("A game with hints sets no record."));
    this.#offer([warning], t("Give me a hint"), () => this.next(), { sign: "hint" });
  }

  /** Steps with nothing to say are passed over, and a changed draft is checked again. */
  #nextStep() {
    const { puzzle, rows } = this.#source;
    const pegs = rows().length > 0;
    if (this.#reached < COUNT && !puzzle && !this.#wordless) return COUNT;
    if (pegs && !this.#desk.draft.empty && written(this.#desk.draft) !== this.#checked)
      return CHECK;
    return pegs && (this.#reached < DEDUCE || this.#queue.length > 0) ? DEDUCE : GUESS;
  }

  /** @param {Hint} hint */
  #show({ text, rows, guess, sure, fits, act }) {
    const { rules, board } = this.#desk;
    const words = h("p", {}, text);
    const cited = rows.map((row) => row - 1);
    if (guess) {
      const picture = scoops(guess, rules.flavours);
      this.#offer([picture, words], t("Use it"), () => this.#use(guess), { sign: "check" });
      return announce(picture.ariaLabel ?? "");
    }
    const offer = sure ? t("Best guess") : t("Show a guess");
    const last = this.#source.puzzle ? t("Show the code") : offer;
    const verdict = this.#wordless && fits !== undefined && icon(fits ? "check" : "close");
    const label = this.#nextStep() === GUESS ? last : t("More");
    const picture = act ? actPicture(act, rules) : verdict;
    this.#offer([picture, words], label, () => this.next(), { rows: cited });
    if (act) actHint(board.element, act, rules.length);
  }

  /** @param {string} guess */
  #use(guess) {
    this.#desk.draft.copy(guess);
    this.#checked = guess;
    this.#desk.note.close();
    this.#desk.controls.readyToCheck();
  }
}
