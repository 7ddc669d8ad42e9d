/** Above the tray: the board's name, the score, the clock, and the way to three stars. */

import { animate, fill, h } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";
import { sweetsOn } from "./rules.js";
import { boardKind, isPuzzle } from "./words.js";

export class Status {
  #title = h("h2");
  #score = h("b", { id: "score" });
  #best = h("b");
  #bestBox = h("p", { class: "best" }, h("small", {}, t("Record")), this.#best);
  #filled = h("i");
  /** Each with the share of the board, in per cent, that earns it. */
  #stars;
  #meter = h("div", {
    class: "meter stars",
    role: "progressbar",
    "aria-label": t("Cells removed"),
  });
  #shown = Number.POSITIVE_INFINITY;

  /**
   * @param {import("./clock.js").Clock} clock
   * @param {import("./words.js").View} view
   */
  constructor(clock, view) {
    // A puzzle gives all its stars at once.
    const shares = view.star_shares.map((share) => (isPuzzle(view) ? 100 : share));
    this.#stars = new Map(shares.map((share) => [icon("star"), share]));
    for (const [i, [star, share]] of [...this.#stars].entries()) {
      const toItsRight = shares.lastIndexOf(share) - i;
      star.style.left = `calc(${share}% - ${toItsRight}em)`;
    }
    fill(this.#meter, h("span", {}, this.#filled), [...this.#stars.keys()]);
    const score = h("p", { class: "score" }, h("small", {}, t("Score")), this.#score);
    const figures = h("div", { class: "figures" }, score, clock.element, this.#bestBox);
    this.element = h("div", { class: "status" }, this.#title, figures, this.#meter);
  }

  /**
   * @param {import("./words.js").Session} session
   * @param {{board: string[], score: number}} position ahead of the view by the moves on their way
   */
  show({ view, me }, { board, score }) {
    const kind = boardKind({ ...view, puzzle: view.rung?.puzzle });
    const title = `${kind} ${view.name}`;
    if (this.#title.textContent !== title) {
      fill(this.#title, h("span", { class: "badge" }, kind), " ", h("span", {}, view.name));
    }
    this.#meter.classList.toggle("hinted-stars", view.hinted);
    if (score === this.#shown && this.#meter.dataset.board === String(board)) return;
    if (score > this.#shown) animate(this.#score, { scale: [1.25, 1] }, { duration: 250 });
    this.#shown = score;
    this.#score.textContent = number(score);
    this.#bestBox.hidden = !me || view.practice;
    this.#best.textContent = number(Math.max(me?.best.fields ?? 0, view.hinted ? 0 : score));
    this.#meter.dataset.board = String(board);
    const left = view.paused ? view.left : sweetsOn(board);
    const removed = (100 * (view.dealt - left)) / view.dealt;
    this.#meter.ariaValueNow = String(Math.floor(removed));
    this.#filled.style.translate = `${removed - 100}% 0`;
    for (const [star, share] of this.#stars) star.classList.toggle("earned", removed >= share);
  }
}
