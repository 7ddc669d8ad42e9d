/** Drawing and rubbing out the points that the network learns from. */

import { fill, find, h, set } from "../../shell/web/dom.js";
import { announce, toast } from "../../shell/web/notices.js";
import { number, t } from "../../shell/web/texts.js";
import { button, icon } from "../../shell/web/widgets.js";
import { classNames, mark } from "./classes.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */

/**
 * @typedef {object} Drawing
 * @property {() => void} changed
 * @property {() => void} erasing before a stroke rubs out its first point
 * @property {(next: Trainer) => void} cleared
 */

const MOST_POINTS = 1000;
// In the picture's own units, which run from −1 to 1.
const [SPACING, RUBBER] = [0.09, 0.13];
const ERASE = 2;

export class Pen {
  /** A colour, or ERASE. @type {number | null} */
  #tool = null;
  #last = [0, 0];
  /** Whether the present stroke has rubbed anything out. */
  #erased = false;
  #trainer;
  #drawing;

  /**
   * @param {Trainer} trainer
   * @param {Drawing} drawing
   * @param {import("./trial.js").NewExample} trial where a keyboard draws
   */
  constructor(trainer, drawing, trial) {
    this.#trainer = trainer;
    this.#drawing = drawing;
    const atCross = button(t("At the cross"), () => this.touch(trial.values), {
      kind: "quiet",
      repeats: true,
    });
    const labels = [
      ...classNames(trainer.lesson).map((name, kind) => [mark(kind), name]),
      [icon("erase"), t("Rubber")],
    ];
    const tools = labels.map((label, tool) => {
      const onclick = () => {
        this.#tool = this.#tool === tool ? null : tool;
        update();
      };
      return h("button", { type: "button", class: "choice", onclick }, label);
    });
    const update = () => {
      for (const [i, tool] of tools.entries()) set(tool, { "aria-pressed": i === this.#tool });
      find("#plot").classList.toggle("drawn-on", this.inUse);
      atCross.hidden = !this.inUse;
    };
    const onclick = () => this.#clear();
    const clear = h(
      "button",
      { type: "button", class: "choice", onclick },
      icon("bin"),
      t("Clear"),
    );
    fill(find("#pen > div"), h("div", { class: "choices" }, tools, clear), atCross);
    update();
  }

  get inUse() {
    return this.#tool !== null;
  }

  /**
   * @param {number[]} place
   * @param {boolean} [dragged]
   */
  touch(place, dragged = false) {
    const away = (/** @type {number[]} */ [x, y]) => Math.hypot(x - place[0], y - place[1]);
    if (this.#tool === null || (dragged && away(this.#last) < SPACING)) return;
    this.#last = place;
    this.#erased &&= dragged;
    const { lesson, trainedOn } = this.#trainer;
    let [trained, held] = [lesson.examples.slice(0, trainedOn), lesson.examples.slice(trainedOn)];
    if (this.#tool === ERASE) {
      const stays = (/** @type {import("./trainer.js").Example} */ [, at]) => away(at) > RUBBER;
      [trained, held] = [trained.filter(stays), held.filter(stays)];
      if (new Set(trained.map(([, , [colour]]) => colour)).size < 2) {
        return void toast(t("Each colour needs at least one point."));
      }
      if (!this.#erased && trained.length + held.length < lesson.examples.length) {
        this.#erased = true;
        this.#drawing.erasing();
      }
    } else if (lesson.examples.length >= MOST_POINTS) {
      return void toast(t("There is room for 1,000 points."));
    } else {
      const next = 1 + Math.max(...lesson.examples.map(([n]) => n));
      const at = place.map((value) => Math.round(value * 100) / 100);
      // Training takes the points in turn, and a long run of one colour would pull it aside.
      trained.splice(Math.floor(Math.random() * (trained.length + 1)), 0, [next, at, [this.#tool]]);
    }
    this.#trainer.setExamples(trained, held);
    this.#drawing.changed();
    if (!dragged) announce(t("Points: {count}.", { count: number(trained.length + held.length) }));
  }

  #clear() {
    const next = this.#trainer.restarted();
    next.setExamples(
      [
        [1, [-0.8, -0.8], [0]],
        [2, [0.8, 0.8], [1]],
      ],
      [],
    );
    this.#drawing.cleared(next);
  }
}
