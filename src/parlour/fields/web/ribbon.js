/** The ribbon over the board, with the points that it is worth; and a fainter one for hints. */

import { h, set, svg } from "../../shell/web/dom.js";
import { FOUL_PENALTY, placeOf, points, SHORTEST } from "./rules.js";

/** @typedef {import("./rules.js").Cell} Cell */

export class Ribbon {
  #hint = svg("path", { class: "hinted" });
  #edge = svg("path", { class: "ribbon-edge" });
  #band = svg("path", { class: "ribbon-band" });
  #stitches = svg("path", { class: "ribbon-stitches" });
  #cross = svg("path", { class: "foul-mark" });
  #crossEdge = svg("path", { class: "foul-edge" });
  #drawing = svg(
    "svg",
    {},
    this.#hint,
    this.#edge,
    this.#band,
    this.#stitches,
    this.#crossEdge,
    this.#cross,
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

  /** @param {Cell[]} cells */
  hint(cells) {
    this.#hint.setAttribute("d", this.#through(cells));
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
