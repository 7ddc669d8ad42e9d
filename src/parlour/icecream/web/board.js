/** The wooden board: the stand with its cover, and the rows of guesses. */

import { animate, fill, h, set } from "../../shell/web/dom.js";
import { t, tn } from "../../shell/web/texts.js";
import { describeRow, flavourOf, peg, sayCode, scoop } from "./pieces.js";

/**
 * What lies on the board. In the phase of setting, the row is built on the stand.
 * A `trial` stands there in place of the code, with "" for a gap, and may be only `supposing`.
 * @typedef {Pick<Parlour.IceCreamView, "rows" | "phase" | "code"> & {trial?: string[], supposing?: boolean}} Laid
 */

/** Seconds between one peg and the next. */
export const PEG_BEAT = 0.11;

/** A board with more rows or places than these may not fit a phone, so its rows scroll. */
const ROOM = { rows: 10, places: 4 };

export class Board {
  #rules;
  #rows;
  #code = h("div", { class: "places" });
  #cover;
  #stand;
  #slots;
  #onExplain;
  /** The row that play has reached. @type {HTMLElement | undefined} */
  #latest;

  /**
   * @param {import("./pieces.js").Rules} rules
   * @param {HTMLElement[]} slots go wherever a row is being built
   * @param {(row: number, place: number) => void} onExplain the place is -1 off the scoops
   */
  constructor(rules, slots, onExplain) {
    this.#rules = rules;
    this.#slots = slots;
    this.#onExplain = onExplain;
    this.#rows = Array.from({ length: rules.max_rows }, () => h("li"));
    const marks = slots.map(() => h("span", { class: "place" }, "?"));
    this.#cover = h("div", { class: "cover places", "aria-hidden": true }, marks);
    this.#stand = h(
      "div",
      { class: "stand", role: "group", "data-board": true },
      h("div", { class: "awning-shadow" }, h("div", { class: "awning" })),
      h("div", { class: "window" }, this.#code, this.#cover),
    );
    const wide = rules.length > ROOM.places;
    const size = { "data-wide": wide, "data-scrolls": wide || rules.max_rows > ROOM.rows };
    this.element = h(
      "div",
      { class: "board wood", "data-positional": rules.positional, ...size },
      this.#stand,
      h("ol", { class: "rows", "data-board": true, "aria-label": t("Guesses") }, this.#rows),
    );
    this.element.style.setProperty("--rows", String(rules.max_rows));
    this.element.style.setProperty("--length", String(rules.length));
    // A note, the notes or a turned phone change the room that the rows have.
    new ResizeObserver(() => this.#keepInSight()).observe(this.element);
  }

  /**
   * @param {Laid} laid
   * @param {boolean} building whether this device builds the next row or the code
   */
  show(laid, building) {
    this.#showStand(laid, building && laid.phase === "setting");
    this.#rows.forEach((item, index) => {
      const row = laid.rows[index];
      const next = index === laid.rows.length && laid.phase === "guessing";
      const state = row ? "played" : next ? (building ? "building" : "awaited") : "empty";
      // Untouched rows stay as they are, so that focus and animations are not lost.
      const shown = `${state} ${row?.guess} ${row?.pegs}`;
      if (item.dataset.shown === shown) return;
      set(item, { class: state, "data-shown": shown, "aria-hidden": state === "empty" || null });
      fill(item, row ? this.#played(row, index) : this.#unplayed(index, state));
    });
    this.#latest = this.#rows[Math.min(laid.rows.length, this.#rows.length - 1)];
    this.#keepInSight();
  }

  #keepInSight() {
    if (!this.element.hasAttribute("data-scrolls")) return;
    const pointed = this.#rows.findLast((item) => item.hasAttribute("data-pointed"));
    (pointed ?? this.#latest)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  dropPegs(index) {
    const pegs = this.#rows[index].querySelectorAll('.peg:not([data-peg="."])');
    pegs.forEach((given, i) => {
      const fall = { translate: ["0 -160%", "0 12%", "0 0"], opacity: [0, 1, 1] };
      animate(given, fall, { duration: 260, delay: i * PEG_BEAT * 1000, fill: "backwards" });
    });
  }

  /** @param {number} index */
  rowAt(index) {
    return this.#rows[index];
  }

  /**
   * @param {number[]} indexes the rows that a note speaks of
   * @param {boolean} broken whether they disagree with an answer
   */
  point(indexes, broken) {
    this.#rows.forEach((item, index) => {
      set(item, { "data-pointed": indexes.includes(index) && (broken ? "broken" : "") });
    });
  }

  /**
   * @param {Laid} laid
   * @param {boolean} setting
   */
  #showStand({ code, phase, trial, supposing }, setting) {
    const { flavours } = this.#rules;
    const digits = trial ?? [...(code ?? "")];
    const shown = setting ? "building" : digits.join();
    this.#stand.classList.toggle("open", Boolean(shown));
    this.#stand.classList.toggle("revealing", phase === "revealed");
    const secret = setting ? t("Your code") : t("The code is hidden.");
    const label = code ? sayCode(code, flavours) : trial ? t("The answer so far") : secret;
    set(this.#stand, {
      "aria-label": label,
      role: setting ? "group" : "img",
      "data-supposing": supposing,
    });
    if (this.#code.dataset.shown === shown) return;
    this.#code.dataset.shown = shown;
    const scoops = digits.map((digit) => place(digit ? scoop(flavourOf(digit, flavours)) : null));
    fill(this.#code, setting ? this.#slots : scoops);
  }

  /**
   * @param {import("./pieces.js").Row} row
   * @param {number} index
   */
  #played(row, index) {
    const [{ guess, pegs }, { flavours, positional }] = [row, this.#rules];
    const places = [...guess].map((digit, i) =>
      place(scoop(flavourOf(digit, flavours)), positional && peg(pegs[i])),
    );
    return h(
      "button",
      {
        type: "button",
        class: "row",
        "aria-label": describeRow(row, index, this.#rules),
        title: t("Explain these pegs"),
        onclick: (/** @type {MouseEvent} */ click) => {
          const tapped = places.findIndex((at) => click.composedPath().includes(at));
          this.#onExplain(index, tapped);
        },
      },
      h("span", { class: "try" }, index + 1),
      h("span", { class: "places" }, places),
      h("span", { class: "pegs" }, positional ? [] : [...pegs].map(peg)),
    );
  }

  /**
   * @param {number} index
   * @param {string} state
   */
  #unplayed(index, state) {
    const { max_rows, footings, guesser = 0 } = this.#rules;
    const worth = footings?.[guesser]?.points[index] ?? max_rows - index - 1;
    const label = tn("Row {row}, worth {n} point", "Row {row}, worth {n} points", worth, {
      row: index + 1,
    });
    const holes = this.#slots.map(() => place());
    const beside =
      state !== "empty" && h("b", { class: worth > 9 ? "worth long" : "worth" }, `+${worth}`);
    return h(
      "div",
      { class: "row", role: "group", "aria-label": label },
      h("span", { class: "try" }, index + 1),
      h("span", { class: "places" }, state === "building" ? this.#slots : holes),
      h("span", { class: "pegs" }, beside),
    );
  }
}

/** @param {...import("../../shell/web/dom.js").Child} content */
const place = (...content) => h("span", { class: "place" }, ...content);
