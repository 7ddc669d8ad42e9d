/** The wooden board: the stand with its cover, and the rows of guesses. */

import { animate, fill, h, set } from "../shell/dom.js";
import { t, tn } from "../shell/texts.js";
import { flavourOf, peg, sayPegs, sayRow, scoop } from "./pieces.js";

/** @typedef {import("./pieces.js").View} View */

/** Seconds between one peg and the next. */
export const PEG_BEAT = 0.11;

export class Board {
  #rows;
  #code = h("div", { class: "places" });
  #cover;
  #stand;
  #slots;
  #onExplain;

  /**
   * @param {View} view
   * @param {HTMLElement[]} slots go wherever a row is being built
   * @param {(row: number) => void} onExplain
   */
  constructor(view, slots, onExplain) {
    this.#slots = slots;
    this.#onExplain = onExplain;
    this.#rows = Array.from({ length: view.max_rows }, () => h("li"));
    const marks = slots.map(() => h("span", { class: "place" }, "?"));
    this.#cover = h("div", { class: "cover places", "aria-hidden": true }, marks);
    this.#stand = h(
      "div",
      { class: "stand", role: "group", "data-board": true },
      h("div", { class: "awning-shadow" }, h("div", { class: "awning" })),
      h("div", { class: "window" }, this.#code, this.#cover),
    );
    this.element = h(
      "div",
      { class: "board wood", "data-positional": view.positional },
      this.#stand,
      h("ol", { class: "rows", "data-board": true, "aria-label": t("Guesses") }, this.#rows),
    );
    this.element.style.setProperty("--rows", String(view.max_rows));
    this.element.style.setProperty("--length", String(view.length));
  }

  /**
   * @param {View} view
   * @param {boolean} building whether this device builds the next row or the code
   */
  show(view, building) {
    this.#showStand(view, building && view.phase === "setting");
    this.#rows.forEach((item, index) => {
      const row = view.rows[index];
      const next = index === view.rows.length && view.phase === "guessing";
      const state = row ? "played" : next ? (building ? "building" : "awaited") : "empty";
      // Untouched rows stay as they are, so that focus and animations are not lost.
      const shown = `${state} ${row?.guess} ${row?.pegs}`;
      if (item.dataset.shown === shown) return;
      set(item, { class: state, "data-shown": shown, "aria-hidden": state === "empty" || null });
      fill(item, row ? this.#played(view, index) : this.#unplayed(view, index, state));
    });
  }

  /** @param {number} index */
  dropPegs(index) {
    const pegs = this.#rows[index].querySelectorAll('.peg:not([data-peg="."])');
    pegs.forEach((given, i) => {
      const fall = { translate: ["0 -160%", "0 12%", "0 0"], opacity: [0, 1, 1] };
      animate(given, fall, { duration: 260, delay: i * PEG_BEAT * 1000, fill: "backwards" });
    });
  }

  /** @param {number[]} indexes the rows that a note speaks of */
  point(indexes) {
    this.#rows.forEach((item, index) => {
      item.toggleAttribute("data-pointed", indexes.includes(index));
    });
  }

  /**
   * @param {View} view
   * @param {boolean} setting
   */
  #showStand({ code, flavours, phase }, setting) {
    const shown = setting ? "building" : (code ?? "");
    this.#stand.classList.toggle("open", Boolean(shown));
    this.#stand.classList.toggle("revealing", phase === "revealed");
    const label = code
      ? t("The code: {flavours}.", { flavours: sayRow(code, flavours) })
      : setting
        ? t("Your code")
        : t("The code is hidden.");
    set(this.#stand, { "aria-label": label, role: setting ? "group" : "img" });
    if (this.#code.dataset.shown === shown) return;
    this.#code.dataset.shown = shown;
    const scoops = [...(code ?? "")].map((digit) => place(scoop(flavourOf(digit, flavours))));
    fill(this.#code, setting ? this.#slots : scoops);
  }

  /**
   * @param {View} view
   * @param {number} index
   */
  #played(view, index) {
    const { guess, pegs } = view.rows[index];
    const { flavours, positional } = view;
    const places = [...guess].map((digit, i) =>
      place(scoop(flavourOf(digit, flavours)), positional && peg(pegs[i])),
    );
    return h(
      "button",
      {
        type: "button",
        class: "row",
        "aria-label": describeRow(view, index),
        title: t("Explain these pegs"),
        onclick: () => this.#onExplain(index),
      },
      h("span", { class: "try" }, index + 1),
      h("span", { class: "places" }, places),
      h("span", { class: "pegs" }, positional ? [] : [...pegs].map(peg)),
    );
  }

  /**
   * @param {View} view
   * @param {number} index
   * @param {string} state
   */
  #unplayed({ max_rows, positional }, index, state) {
    const worth = max_rows - index - 1;
    const label = tn("Row {row}, worth {n} point", "Row {row}, worth {n} points", worth, {
      row: index + 1,
    });
    const holes = this.#slots.map(() => place());
    const pegHoles = positional ? [] : this.#slots.map(() => peg("."));
    const beside = state === "empty" ? pegHoles : h("b", { class: "worth" }, `+${worth}`);
    return h(
      "div",
      { class: "row", role: "group", "aria-label": label },
      h("span", { class: "try" }, index + 1),
      h("span", { class: "places" }, state === "building" ? this.#slots : holes),
      h("span", { class: "pegs" }, beside),
    );
  }
}

/** @param {...import("../shell/dom.js").Child} content */
const place = (...content) => h("span", { class: "place" }, ...content);

/**
 * @param {View} view
 * @param {number} index
 */
export function describeRow({ rows, flavours, positional }, index) {
  return t("Row {row}: {flavours}. Pegs: {pegs}.", {
    row: index + 1,
    flavours: sayRow(rows[index].guess, flavours),
    pegs: sayPegs(rows[index].pegs, positional),
  });
}
