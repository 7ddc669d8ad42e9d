/** Above the tray: the board's name, the score, the clock, and the way to three stars. */

import { animate, fill, h } from "../shell/dom.js";
import { number, t } from "../shell/texts.js";
import { icon } from "../shell/widgets.js";
import { EMPTY } from "./rules.js";
import { boardKind } from "./words.js";

/** The shares of the board at which stars are earned. */
const STARS = [0.75, 0.9, 1];

export class Status {
  #title = h("h2");
  #score = h("b", { id: "score" });
  #best = h("b");
  #bestBox = h("p", { class: "best" }, h("small", {}, t("Record")), this.#best);
  #filled = h("i");
  #stars = STARS.map(() => icon("star"));
  #meter = h("div", {
    class: "meter stars",
    role: "progressbar",
    "aria-label": t("Cells removed"),
  });
  #shown = Number.POSITIVE_INFINITY;

  /** @param {import("./clock.js").Clock} clock */
  constructor(clock) {
    STARS.forEach((share, i) => {
      this.#stars[i].style.left = `${100 * share}%`;
    });
    fill(this.#meter, h("span", {}, this.#filled), this.#stars);
    const score = h("p", { class: "score" }, h("small", {}, t("Score")), this.#score);
    const figures = h("div", { class: "figures" }, score, clock.element, this.#bestBox);
    this.element = h("div", { class: "status" }, this.#title, figures, this.#meter);
  }

  /**
   * @param {import("./words.js").Session} session
   * @param {{board: string[], score: number}} position ahead of the view by the moves on their way
   */
  show({ view, me }, { board, score }) {
    const title = `${boardKind(view)} ${view.name}`;
    if (this.#title.textContent !== title) {
      fill(
        this.#title,
        h("span", { class: "badge" }, boardKind(view)),
        " ",
        h("span", {}, view.name),
      );
    }
    if (score === this.#shown && this.#meter.dataset.board === String(board)) return;
    if (score > this.#shown) animate(this.#score, { scale: [1.25, 1] }, { duration: 250 });
    this.#shown = score;
    this.#score.textContent = number(score);
    this.#bestBox.hidden = !me || view.practice;
    this.#best.textContent = number(Math.max(me?.best.fields ?? 0, score));
    const cells = board.join("");
    const removed = (cells.split(EMPTY).length - 1) / cells.length;
    this.#meter.dataset.board = String(board);
    this.#meter.ariaValueNow = String(Math.floor(100 * removed));
    this.#filled.style.translate = `${100 * removed - 100}% 0`;
    STARS.forEach((share, i) => {
      this.#stars[i].classList.toggle("earned", removed >= share);
    });
  }
}
