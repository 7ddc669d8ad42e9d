/** A live picture of what the network believes, and a small one for each hidden unit. */

import { fill, find, h, set } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { classNames, LOOKS, mark, trueClass } from "./classes.js";
import { spelt } from "./numbers.js";
import { Plot, Wash } from "./plot.js";
import { classOf, mean } from "./trainer.js";

/** @typedef {import("./trainer.js").Example} Example */

const CELLS = 56;
const MOST_POINTS = 600;
const MARGIN = 0.07;
const HIDDEN_COLOUR = [104, 58, 183];

/** One of the table's columns, laid along a side of the picture. */
class Axis {
  /**
   * @param {Parlour.LessonView} lesson
   * @param {number} column
   * @param {number[]} [range] in place of the column's own
   */
  constructor({ names, words, feeds }, column, range) {
    const { least, greatest } = feeds.filter((feed) => feed.column === column)[0];
    this.column = column;
    this.name = names[column];
    this.words = words[column];
    const [low, high] = range ?? (least < greatest ? [least, greatest] : [least - 1, least + 1]);
    const spare = range ? 0 : MARGIN * (high - low);
    const count = this.words.length;
    this.from = count > 0 ? -0.5 : low - spare;
    this.to = count > 0 ? count - 0.5 : high + spare;
    this.ticks = count > 0 ? this.words : [spelt(low), spelt(high)];
  }

  /** @param {number} share */
  value(share) {
    const value = this.from + (this.to - this.from) * share;
    return this.words.length > 0 ? Math.min(Math.round(value) + 0, this.words.length - 1) : value;
  }

  /**
   * Examples with the same word are spread out over its band.
   * @param {number} value
   * @param {number} [spread] any number that differs between examples
   */
  share(value, spread) {
    const shift = spread && this.words.length > 0 ? 0.7 * ((spread % 1) - 0.5) : 0;
    return (value + shift - this.from) / (this.to - this.from);
  }
}

export class Picture {
  #trainer;
  #trial;
  #pen;
  #classes;
  #plot = new Plot();
  #wash = new Wash(CELLS);
  #units;
  /** The inputs along the sides, and the target. @type {(Axis | undefined)[]} */
  #axes = [];

  /**
   * @param {import("./trainer.js").Trainer} trainer
   * @param {import("./trial.js").NewExample} trial gives the inputs that the picture does not vary
   * @param {import("./pen.js").Pen | null} pen
   */
  constructor(trainer, trial, pen) {
    this.#trainer = trainer;
    this.#trial = trial;
    this.#pen = pen;
    const { lesson, working } = trainer;
    this.#classes = classNames(lesson);
    this.#units = working.hidden.map(() => new Wash(CELLS));
    const figures = this.#units.map(({ canvas }, i) =>
      h(
        "figure",
        {},
        set(canvas, { "aria-hidden": true }),
        h("figcaption", {}, working.hidden[i].name),
      ),
    );
    fill(find("#units"), figures);
    fill(find("#plot"), this.#plot.canvas);
    this.#offerAxes();
    this.#listen();
  }

  get #inputs() {
    return this.#trial.values.length;
  }

  /** For a quantity from several inputs, the picture is of predicted against true. */
  get #compares() {
    return this.#classes.length === 0 && this.#inputs > 1;
  }

  #offerAxes() {
    const { lesson } = this.#trainer;
    const all = [...lesson.names.keys()];
    const [inputs, targets] = [all.slice(0, this.#inputs), all.slice(this.#inputs)];
    const worth = inputs.map((column) => telling(lesson, column));
    const [x, y] = [...inputs]
      .sort((a, b) => worth[b] - worth[a])
      .slice(0, 2)
      .sort((a, b) => a - b);
    const chosen = this.#trainer.axes ?? [x, y, targets[0]];
    const update = () => {
      this.#trainer.axes = chosen;
      const range = this.#pen ? [-1, 1] : undefined;
      // With one input there is no second axis, and the tab keeps that as null.
      this.#axes = chosen.map((c, i) =>
        typeof c === "number" ? new Axis(lesson, c, i < 2 ? range : undefined) : undefined,
      );
      this.#label();
    };
    const offers = [t("Across"), t("Up"), t("Target")].map((label, side) => {
      const columns = side < 2 ? inputs : targets;
      const options = columns.map((c) => h("option", { value: c }, lesson.names[c]));
      const select = h("select", { class: "input" }, options);
      select.value = String(chosen[side]);
      select.addEventListener("change", () => {
        // The same input on both sides would show nothing, so they change places.
        if (side < 2 && chosen[1 - side] === Number(select.value)) {
          chosen[1 - side] = chosen[side];
          offers[1 - side].select.value = String(chosen[side]);
        }
        chosen[side] = Number(select.value);
        update();
        this.show();
      });
      const needed = columns.length > (side < 2 ? 2 : 1);
      return {
        select,
        field: needed && h("label", { class: "field" }, h("span", {}, label), select),
      };
    });
    fill(
      find("#axes"),
      offers.map(({ field }) => field),
    );
    update();
  }

  #label() {
    const [x, y, target] = /** @type {Axis[]} */ (this.#axes);
    const names = { target: target.name, input: x.name, other: y?.name };
    let [across, up] = [x, this.#classes.length > 0 ? (y ?? target) : target].map(
      ({ name, ticks, words }) => ({ name, ticks, words }),
    );
    let about = t("The line is what the network predicts for {target} at each {input}.", names);
    if (this.#compares) {
      across = { ...up, name: t("True: {name}", { name: target.name }) };
      up = { ...up, name: t("Predicted: {name}", { name: target.name }) };
      about = t("The nearer a point is to the dashed line, the better its prediction.");
    } else if (this.#classes.length > 0) {
      about = t("The colour behind the examples is the network’s answer there. Pale is unsure.");
    }
    for (const [selector, { name, ticks, words }] of Object.entries({
      "#across": across,
      "#up": up,
    })) {
      const marks = h(
        "div",
        { class: words.length > 0 ? "ticks bands" : "ticks" },
        ticks.map((tick) => h("span", {}, tick)),
      );
      fill(find(selector), marks, h("b", {}, name));
    }
    const held = this.#inputs > 2 && t("The other inputs are those of the new example below.");
    fill(find("#picture-about"), about, !this.#compares && held && ` ${held}`);
    const units = y
      ? t("Each hidden unit’s value over {input} and {other}. Darker is higher.", names)
      : t("Each hidden unit’s value along {input}. Darker is higher.", names);
    fill(find("#units-about"), units);
    set(this.#plot.canvas, { "aria-label": `${up.name}, ${across.name}. ${about}` });
  }

  /** A tap draws, if the pen is in use. Otherwise it moves the new example. */
  #listen() {
    const { canvas } = this.#plot;
    /** @param {MouseEvent} event */
    const valuesAt = (event) =>
      this.#plot.placeOf(event).map((share, i) => this.#axes[i]?.value(share));
    /** @param {PointerEvent} event */
    const draw = (event) => {
      if (event.buttons !== 1 || !this.#pen?.inUse) return;
      this.#pen.touch(/** @type {number[]} */ (valuesAt(event)), event.type === "pointermove");
    };
    canvas.addEventListener("pointerdown", draw);
    canvas.addEventListener("pointermove", draw);
    canvas.addEventListener("click", (event) => {
      if (this.#compares || this.#pen?.inUse) return;
      for (const [i, value] of valuesAt(event).entries()) {
        const axis = this.#axes[i];
        if (!axis || value === undefined) continue;
        // About a hundredth of the picture is as near as a finger points.
        const unit = 10 ** Math.floor(Math.log10((axis.to - axis.from) / 50));
        this.#trial.set(axis.column, Number((Math.round(value / unit) * unit).toPrecision(12)));
      }
    });
  }

  show() {
    const { lesson, trainedOn } = this.#trainer;
    const [x, y, target] = /** @type {Axis[]} */ (this.#axes);
    const [plot, chosen] = [this.#plot, target.column - this.#inputs];
    const curve = this.#survey();
    plot.clear(this.#classes.length > 0 ? this.#wash : undefined);
    if (this.#compares)
      plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        { width: 3, dashed: true },
      );
    const stride = this.#pen ? 1 : Math.max(1, lesson.examples.length / MOST_POINTS);
    const count = Math.round(lesson.examples.length / stride);
    const radius = count < 30 ? 0.028 : count < 250 ? 0.017 : 0.012;
    for (let n = 0; n < count; n++) {
      const i = Math.floor(n * stride);
      const kind = this.#classes.length > 0 ? trueClass(lesson, lesson.examples[i]) : 0;
      plot.point(this.#place(lesson.examples[i], chosen), kind, i >= trainedOn, radius);
    }
    if (!this.#compares) {
      const { values } = this.#trial;
      const predicted = this.#trainer.predict(values).predictions[chosen];
      if (this.#classes.length === 0) plot.line(curve, { colour: "#cf2f5f", width: 7 });
      plot.cross([
        x.share(values[x.column]),
        y ? y.share(values[y.column]) : target.share(predicted),
      ]);
    }
    this.#showKey(count);
  }

  /**
   * @param {Example} example
   * @param {number} chosen which of its targets
   */
  #place([n, inputs, targets], chosen) {
    const [x, y, target] = /** @type {Axis[]} */ (this.#axes);
    const truth = target.share(targets[chosen], n * Math.SQRT2);
    if (this.#compares) {
      const predicted = target.share(this.#trainer.predict(inputs).predictions[chosen]);
      return [truth, Math.min(Math.max(predicted, 0), 1)];
    }
    return [
      x.share(inputs[x.column], n * Math.E),
      y ? y.share(inputs[y.column], n * Math.SQRT2) : truth,
    ];
  }

  /** Asks the network about every cell, and tints the washes. Returns the curve along the top row. */
  #survey() {
    const [x, y, target] = /** @type {Axis[]} */ (this.#axes);
    const row = [...this.#trial.values];
    const curve = [];
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
      const across = ((cell % CELLS) + 0.5) / CELLS;
      row[x.column] = x.value(across);
      if (y) row[y.column] = y.value(1 - (Math.floor(cell / CELLS) + 0.5) / CELLS);
      const { hidden, outputs, predictions } = this.#trainer.predict(row);
      for (const [i, unit] of this.#units.entries()) unit.tint(cell, HIDDEN_COLOUR, hidden[i]);
      this.#wash.tint(cell, LOOKS[classOf(outputs)].colour, 0.06 + 0.4 * certainty(outputs));
      if (cell < CELLS) curve.push([across, target.share(predictions[target.column - row.length])]);
    }
    for (const wash of [this.#wash, ...this.#units]) wash.finish();
    return curve;
  }

  /** @param {number} shown how many examples are drawn */
  #showKey(shown) {
    const { examples, held_out } = this.#trainer.lesson;
    const names = this.#classes.length > 0 || !held_out ? this.#classes : [t("Trained on")];
    const all = examples.length;
    fill(
      find("#key"),
      names.map((name, kind) => h("li", {}, mark(kind), name)),
      held_out > 0 && h("li", {}, mark(0, true), t("Held out")),
      !this.#compares && h("li", {}, h("b", { "aria-hidden": true }, "+"), t("A new example")),
      shown < all &&
        h("li", {}, t("{shown} of {all} examples", { shown: number(shown), all: number(all) })),
    );
  }
}

/**
 * How good a side of the picture an input makes: best if it goes with the target, and has many
 * values, so that the examples do not hide each other.
 * @param {Parlour.LessonView} lesson
 * @param {number} column
 */
function telling({ examples, words }, column) {
  const values = examples.map(([, inputs]) => inputs[column]);
  const targets = examples.map(([, , [target]]) => target);
  const classes = words[words.length - 1];
  const sides = classes.map((_, kind) => targets.map((target) => Number(target === kind)));
  const fit = mean((classes.length > 0 ? sides : [targets]).map((side) => agreement(values, side)));
  return fit + (new Set(values).size >= 8 ? 1 : 0);
}

/**
 * The square of their correlation.
 * @param {number[]} a
 * @param {number[]} b
 */
function agreement(a, b) {
  /** @type {(p: number[], q: number[]) => number} */
  const covariance = (p, q) => mean(p.map((value, i) => value * q[i])) - mean(p) * mean(q);
  return covariance(a, b) ** 2 / (covariance(a, a) * covariance(b, b)) || 0;
}

/**
 * From 0 where two classes tie, to 1.
 * @param {number[]} outputs
 */
function certainty(outputs) {
  const [best, next = 1 - best] = [...outputs].sort((a, b) => b - a);
  return Math.min(1, Math.abs(best - next) / 0.6);
}
