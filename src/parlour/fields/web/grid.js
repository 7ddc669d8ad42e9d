/** The cells. Each keeps its place and its name; only the sweet in it changes, or falls into it. */

import { animate, fill, h, set } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { cellAt, colourAt, EMPTY } from "./rules.js";
import { SWEETS, sayWays } from "./speech.js";

/** @typedef {import("./rules.js").Cell} Cell */
/** @typedef {"stranded" | "at-risk" | "shown"} Mark */

/** Milliseconds: the burst is seen first, and then a fall of one cell takes this long. */
const FALL_DELAY = 90;
const FALL_TIME = 190;
const BOUNCE_TIME = 150;

export class Grid {
  element = h("div", { class: "cells", role: "grid", "aria-label": t("Board") });
  /** @type {import("./rules.js").Board} */
  board = [];
  /** Where the keyboard is. */
  cursor = "a1";
  /** @type {Map<Cell, {cell: HTMLElement, sweet: HTMLElement, fall?: Animation | null}>} */
  #cells = new Map();
  /** @type {Cell[]} */
  #selected = [];
  /** @type {Map<Cell, Mark>} */
  #marks = new Map();

  /**
   * @param {import("./rules.js").Board} board
   * @param {Map<Cell, number>} [falls] how far each sweet has come down
   */
  show(board, falls) {
    const resized = board.length !== this.board.length || board[0].length !== this.board[0].length;
    if (resized) this.#build(board[0].length, board.length);
    this.mark(new Map());
    for (const [name, parts] of this.#cells) {
      const [colour, distance] = [colourAt(board, name), falls?.get(name)];
      if (!resized && !distance && colour === colourAt(this.board, name)) continue;
      parts.sweet.dataset.colour = colour;
      parts.cell.setAttribute("aria-label", `${name}, ${SWEETS[colour]}`);
      parts.fall?.cancel();
      parts.fall = distance ? fall(parts.sweet, distance) : null;
    }
    this.board = board;
    this.#describeCursor();
  }

  /** @param {Map<Cell, Mark>} marks in place of those that there were */
  mark(marks) {
    for (const name of new Set([...this.#marks.keys(), ...marks.keys()])) {
      const [parts, mark] = [this.#cells.get(name), marks.get(name)];
      if (!parts || mark === this.#marks.get(name)) continue;
      const words = [name, SWEETS[parts.sweet.dataset.colour ?? EMPTY]];
      if (mark === "stranded") words.push(t("stranded"));
      set(parts.cell, { "data-mark": mark, "aria-label": words.join(", ") });
    }
    this.#marks = marks;
  }

  /** @param {Cell[]} cells */
  select(cells) {
    for (const name of new Set([...this.#selected, ...cells])) {
      const selected = cells.includes(name);
      if (selected === this.#selected.includes(name)) continue;
      this.#cells.get(name)?.cell.setAttribute("aria-selected", String(selected));
    }
    this.#selected = [...cells];
  }

  /** @param {Cell} name nothing happens if it is off the board */
  focus(name) {
    const [from, to] = [this.#cells.get(this.cursor), this.#cells.get(name)];
    if (!to) return;
    if (from) set(from.cell, { tabindex: -1, "aria-description": null });
    this.cursor = name;
    this.#describeCursor();
    to.cell.focus({ preventScroll: true });
  }

  #describeCursor() {
    const ways = sayWays(this.board, this.cursor, this.#selected);
    const cell = this.#cells.get(this.cursor)?.cell;
    if (cell) set(cell, { tabindex: 0, "aria-description": ways });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#cells.clear();
    this.#marks = new Map();
    this.cursor = "a1";
    const rows = Array.from({ length: height }, (_, line) => {
      const cells = Array.from({ length: width }, (_, x) => {
        const [name, sweet] = [cellAt(x, height - 1 - line), h("i", { class: "sweet" })];
        const cell = h(
          "div",
          { role: "gridcell", "data-cell": name, "aria-selected": false },
          sweet,
        );
        this.#cells.set(name, { cell, sweet });
        return cell;
      });
      return h("div", { role: "row" }, cells);
    });
    fill(set(this.element, { "aria-multiselectable": true }), rows);
    if (hadFocus) this.focus(this.cursor);
  }
}

/**
 * Faster and faster, as things do fall, and then a small bounce.
 * @param {HTMLElement} sweet
 * @param {number} distance in cells
 */
function fall(sweet, distance) {
  const falling = FALL_TIME * Math.sqrt(distance);
  const duration = falling + BOUNCE_TIME;
  const landing = falling / duration;
  const keyframes = [
    { transform: `translateY(${-100 * distance}%)`, easing: "cubic-bezier(0.33, 0, 0.67, 0.33)" },
    { transform: "translateY(0)", offset: landing, easing: "ease-out" },
    { transform: "translateY(-13%)", offset: (1 + landing) / 2, easing: "ease-in" },
    { transform: "translateY(0)" },
  ];
  return animate(sweet, keyframes, { duration, delay: FALL_DELAY, fill: "backwards" });
}
