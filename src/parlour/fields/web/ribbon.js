/** The ribbon over the board, with the points that it is worth; and a hand that acts out a hint. */

import { calm, h, set, svg } from "../../shell/web/dom.js";
import { FOUL_PENALTY, placeOf, points, SHORTEST } from "./rules.js";

/** @typedef {import("./rules.js").Cell} Cell */

/** In the size of a cell, with the tip of its finger at 0, 0. */
const HAND =
  "M-.1.05a.1.1 0 0 1 .2 0v.26l.33.07q.13.04.11.18l-.05.26q-.03.12-.15.12h-.28q-.09 0-.14-.07l-.24-.3q-.05-.14.1-.13l.12.1z";
/** Milliseconds from cell to cell, and how many of those the hand rests at each end. */
const BEAT = 420;
const REST = 2;

export class Ribbon {
  #trail = svg("path", { class: "hint-trail", pathLength: 1 });
  #hand = svg("path", { class: "hint-hand" });
  #hint = svg("path", { class: "hinted" });
  #edge = svg("path", { class: "ribbon-edge" });
  #band = svg("path", { class: "ribbon-band" });
  #stitches = svg("path", { class: "ribbon-stitches" });
  #cross = svg("path", { class: "foul-mark" });
  #crossEdge = svg("path", { class: "foul-edge" });
  #drawing = svg(
    "svg",
    {},
    this.#trail,
    this.#hint,
    this.#edge,
    this.#band,
    this.#stitches,
    this.#crossEdge,
    this.#cross,
    this.#hand,
  );
  #worth = h("b", { class: "running-points", hidden: true });
  #width = 1;
  #height = 1;
  element = h("div", { class: "ribbon", "aria-hidden": true }, this.#drawing, this.#worth);

  /** @param {import("./rules.js").Board} board */
  resize(board) {
    [this.#width, this.#height] = [board[0].length, board.length];
    set(this.#drawing, { viewBox: `0 0 ${this.#width} ${this.#height}` });
  }

  /** @param {{cells: Cell[], flagged: Cell | null, colour: string | null, head?: Cell}} path */
  show({ cells, flagged, colour, head }) {
    const d = this.#through(cells);
    for (const line of [this.#edge, this.#band, this.#stitches]) line.setAttribute("d", d);
    const cross = flagged ? `M${this.#centre(flagged)}m-.24-.24l.48.48m0-.48l-.48.48` : "";
    for (const line of [this.#crossEdge, this.#cross]) line.setAttribute("d", cross);
    const state = flagged ? "foul" : cells.length < SHORTEST ? "short" : "ready";
    set(this.element, { "data-colour": colour, "data-state": state });
    this.#worth.hidden = !head;
    for (const acted of [this.#trail, this.#hand]) set(acted, { visibility: head && "hidden" });
    if (!head) return;
    const worth = {
      foul: `−${FOUL_PENALTY}`,
      short: `${cells.length}/${SHORTEST}`,
      ready: `+${points(cells.length)}`,
    };
    this.#worth.textContent = worth[state];
    // Above the finger, and never off the tray's sides.
    const [x, y] = this.#centre(flagged ?? head).map((cells) => (100 * cells) / this.#width);
    this.#worth.style.translate = `${Math.min(Math.max(x, 8), 92)}cqw ${y}cqw`;
  }

  /** Dot a path in, and have the hand draw it cell by cell. @param {Cell[]} cells */
  hint(cells) {
    for (const line of [this.#hint, this.#trail]) line.setAttribute("d", this.#through(cells));
    this.#hand.setAttribute("d", cells.length > 0 ? HAND : "");
    for (const acting of this.#drawing.getAnimations({ subtree: true })) acting.cancel();
    if (cells.length === 0) return;
    const last = cells.length - 1;
    const steps = [...Array(REST).fill(0), ...cells.keys(), ...Array(REST).fill(last)];
    const places = steps.map((step) => `${this.#centre(cells[step]).join("px ")}px`);
    // For one who has asked for less motion, it does not glide, and soon rests at the start.
    const easing = [calm() ? "step-end" : "ease-in-out"];
    const iterations = calm() ? 3 + 1 / steps.length : Infinity;
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: BEAT * steps.length, iterations, fill: "forwards" };
    this.#hand.animate({ translate: places, easing }, timing);
    this.#trail.animate({ strokeDashoffset: steps.map((step) => 1 - step / last), easing }, timing);
  }

  /** @param {Cell[]} cells */
  #through(cells) {
    return cells.length > 0 ? `M${cells.map((cell) => this.#centre(cell)).join("L")}h0` : "";
  }

  /** @param {Cell} cell */
  #centre(cell) {
    const [x, y] = placeOf(cell);
    return [x + 0.5, this.#height - y - 0.5];
  }
}
