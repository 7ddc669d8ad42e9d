/** The network drawn. Places are shares along and across the flow; the style sheet turns it. */

import { fill, find, h, set, svg } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { decimals, numberField } from "./numbers.js";

/** @typedef {Parlour.LineView} Line */
/** @typedef {import("./trainer.js").Trainer} Trainer */
/** @typedef {Parlour.NodeView} Unit */

// More fields than this do not fit side by side on a phone, so they go in tables instead.
const ON_WIRES = 6;
const ROOMY = { inputs: 6, weights: [24.5, 60.5], units: [42.5, 78.5], targets: 94 };
const DENSE = { inputs: 13, weights: [], units: [45, 66], targets: 88 };

export class Diagram {
  /** What lights up for each symbol. @type {Map<string, Element[]>} */
  #parts = new Map();
  /** Each brings one thing on screen up to date. @type {(() => void)[]} */
  #painters = [];
  /** Where a symbol's latest result is noted. @type {Map<string, HTMLElement>} */
  #notes = new Map();
  /** @type {Map<string, [along: number, across: number]>} */
  #places = new Map();
  #box = h("div", { class: "drawing" });
  #wires = svg("g");
  #trainer;
  #onEdit;
  #decimals;

  /**
   * @param {Trainer} trainer
   * @param {(symbol: string, value: number) => void} onEdit
   */
  constructor(trainer, onEdit) {
    this.#trainer = trainer;
    this.#onEdit = onEdit;
    const { inputs, targets, hidden, output } = trainer.working;
    const layers = [hidden, output];
    const widest = Math.max(...layers.map((units) => units.length * units[0].weights.length));
    const roomy = widest <= ON_WIRES;
    const along = roomy ? ROOMY : DENSE;
    this.#decimals = widest <= 4 ? 4 : 2;
    const rows = roomy ? widest : Math.max(inputs.length, hidden.length, output.length);
    this.#box.classList.add(roomy ? "roomy" : "dense");
    this.#box.classList.toggle("crowded", Math.max(hidden.length, output.length) > 2);
    this.#box.addEventListener("focusin", () => this.#box.classList.remove("followed"));
    this.#box.style.setProperty("--rows", String(rows));
    const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
    this.#box.append(svg("svg", frame, this.#wires));

    this.#spread(inputs, along.inputs, (symbol) => this.#column(symbol));
    for (const [i, units] of layers.entries()) {
      const links = units.flatMap(linksOf);
      if (roomy) {
        const weights = links.map((link) => link.weight);
        this.#spread(weights, along.weights[i], (_, n) => this.#weight(links[n]));
      }
      const names = units.map((unit) => unit.name);
      this.#spread(names, along.units[i], (_, n) => this.#unit(units[n], roomy));
      for (const link of links) this.#wire([link.source, link.weight, link.unit], link.weight);
    }
    this.#spread(targets, along.targets, (symbol) => this.#column(symbol));
    for (const [i, target] of targets.entries()) this.#wire([output[i].name, target], target);

    const names = [t("Inputs"), t("Hidden units"), t("Outputs"), t("Targets")];
    const headings = [along.inputs, ...along.units, along.targets].map((place, i) => {
      const heading = h("span", {}, names[i]);
      heading.style.setProperty("--along", `${place}%`);
      return heading;
    });
    const layerNames = h("div", { class: "layers", "aria-hidden": true }, headings);
    const legend = t(
      "A solid line is a positive weight, a dashed one negative. Thicker is larger.",
    );
    fill(
      find("#diagram"),
      layerNames,
      this.#box,
      !roomy && h("p", { class: "small muted centred" }, legend),
    );
    find("#all-weights").hidden = roomy;
    fill(find("#all-weights > div"), roomy ? [] : layers.map((units) => this.#table(units)));
  }

  /**
   * @param {Line[]} worked the lines so far, the one in hand last
   */
  show(worked) {
    for (const paint of this.#painters) paint();
    const line = worked[worked.length - 1];
    for (const [symbol, elements] of this.#parts) {
      const role = line.about[0] === symbol ? "main" : line.about.includes(symbol) ? "used" : null;
      for (const element of elements) set(element, { "data-lit": role });
    }
    const known = new Set(worked.map(({ symbol }) => symbol));
    for (const [symbol, note] of this.#notes) {
      const results = [`${symbol}′`, symbol.match(/^[wb]/) ? `∂E/∂${symbol}` : `δ${symbol}`];
      const latest = results.find((result) => known.has(result));
      const mark = latest === results[0] ? "→" : latest?.[0];
      const value = latest ? this.#trainer.value(latest) : 0;
      const shown = decimals(value, this.#decimals);
      fill(note, latest && `${mark} ${shown === "0" && value !== 0 ? "≈ 0" : shown}`);
    }
  }

  /** On a phone, keep both the arithmetic and what it lights up in sight, until a field is used. */
  reveal() {
    this.#box.classList.add("followed");
    if (getComputedStyle(find("#walk")).position !== "sticky") return;
    const lit = find(':not(path)[data-lit="main"]', this.#box);
    // A bias stands inside its unit.
    for (const element of [find(".lesson"), lit.closest(".unit") ?? lit]) {
      element.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * @param {string[]} symbols
   * @param {number} along
   * @param {(symbol: string, i: number) => HTMLElement} make
   */
  #spread(symbols, along, make) {
    for (const [i, symbol] of symbols.entries()) {
      const [element, across] = [make(symbol, i), (100 * (i + 0.5)) / symbols.length];
      element.style.setProperty("--along", `${along}%`);
      element.style.setProperty("--across", `${across}%`);
      this.#places.set(symbol, [along, across]);
      this.#box.append(element);
    }
  }

  /**
   * @template {Element} E
   * @param {string} symbol
   * @param {E} element
   */
  #part(symbol, element) {
    this.#parts.set(symbol, [...(this.#parts.get(symbol) ?? []), element]);
    return set(element, { "data-symbol": symbol });
  }

  /** @param {string} symbol */
  #note(symbol) {
    const note = h("span", { class: "note", "aria-hidden": true });
    this.#notes.set(symbol, note);
    return note;
  }

  /**
   * @param {string} symbol
   * @param {string} name
   */
  #field(symbol, name) {
    const input = h("input", { "aria-label": `${symbol}: ${name}`, autocomplete: "off" });
    const onNumber = (/** @type {number} */ value) => this.#onEdit(symbol, value);
    const show = numberField(input, onNumber, { places: this.#decimals });
    this.#painters.push(() => show(this.#trainer.value(symbol)));
    const label = h("label", { class: "given" }, h("b", {}, symbol), input, this.#note(symbol));
    return this.#part(symbol, label);
  }

  /**
   * @param {string} symbol
   * @param {import("../../shell/web/dom.js").Child[]} [name] from the table
   */
  #reading(symbol, name = []) {
    const value = h("span");
    this.#painters.push(() => {
      value.textContent = decimals(this.#trainer.value(symbol), this.#decimals, 2);
    });
    return h("span", { class: "reading" }, h("b", {}, symbol, name), " ", value);
  }

  /**
   * An input or a target. With many examples they come from the table, and cannot be typed over.
   * @param {string} symbol
   */
  #column(symbol) {
    const { lesson, working, columns } = this.#trainer;
    if (lesson.examples.length === 1) {
      return this.#field(symbol, working.inputs.includes(symbol) ? t("Input") : t("Target"));
    }
    const { name: title, column, word } = lesson.feeds[columns.indexOf(symbol)];
    // Where there is no room for both, the word says more than its column's heading.
    const heading = h("span", { class: "heading" }, `${lesson.names[column]}: `);
    const name = word === null ? [" ", title] : [" ", heading, lesson.words[column][word]];
    return this.#part(symbol, h("div", { class: "fed", title }, this.#reading(symbol, name)));
  }

  /** @param {ReturnType<typeof linksOf>[number]} link */
  #weight({ source, weight, unit }) {
    return this.#field(weight, t("Weight {source} → {unit}", { source, unit }));
  }

  /** @param {Unit} unit */
  #bias(unit) {
    return this.#field(unit.bias, t("Bias of {unit}", { unit: unit.name }));
  }

  /**
   * @param {Unit} unit
   * @param {boolean} roomy
   */
  #unit(unit, roomy) {
    const reading = this.#reading(unit.name);
    if (roomy) reading.append(this.#note(unit.name));
    const kind = this.#trainer.working.output.includes(unit) ? "output" : "inner";
    const element = h("div", { class: `unit ${kind}` }, reading, roomy && this.#bias(unit));
    return this.#part(unit.name, element);
  }

  /**
   * @param {string[]} stops
   * @param {string} symbol a weight, or the target that the wire leads to
   */
  #wire(stops, symbol) {
    const points = stops.flatMap((stop) => {
      const place = this.#places.get(stop);
      return place ? [place] : [];
    });
    const curves = points.slice(1).map(([x, y], i) => {
      const middle = (points[i][0] + x) / 2;
      return `C${middle},${points[i][1]} ${middle},${y} ${x},${y}`;
    });
    const wire = this.#part(symbol, svg("path", { d: `M${points[0]}${curves.join("")}` }));
    this.#wires.append(wire);
    if (!this.#trainer.weights.includes(symbol)) return wire.classList.add("compared");
    this.#painters.push(() => {
      const weight = this.#trainer.value(symbol);
      wire.classList.toggle("negative", weight < 0);
      wire.style.setProperty("--strength", Math.tanh(Math.abs(weight) / 2).toFixed(2));
    });
  }

  /** @param {Unit[]} units */
  #table(units) {
    const names = [t("Unit"), ...units[0].sources, t("Bias")];
    const rows = units.map((unit) => {
      const fields = [...linksOf(unit).map((link) => this.#weight(link)), this.#bias(unit)];
      const cells = fields.map((field) => h("td", {}, field));
      return h("tr", {}, h("th", { scope: "row" }, unit.name), cells);
    });
    const head = h(
      "tr",
      {},
      names.map((name) => h("th", { scope: "col" }, name)),
    );
    return h(
      "div",
      { class: "scrolls" },
      h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
    );
  }
}

/** @param {Unit} unit */
function linksOf({ name, sources, weights }) {
  return sources.map((source, i) => ({ source, weight: weights[i], unit: name }));
}
