/** The path being drawn, by whatever means: finger, taps or keys. */

import { cellAt, colourAt, EMPTY, placeOf, reach, SHORTEST } from "./rules.js";

/** @typedef {import("./rules.js").Cell} Cell */
/** @typedef {"join" | "back" | "flag" | "unflag" | "full" | "drop" | "short" | "done"} Change */

export class Path {
  /** @type {Cell[]} */
  cells = [];
  /** A cell of another colour that has been reached into. @type {Cell | null} */
  flagged = null;
  /** While this is null, nothing can be drawn. @type {import("./rules.js").Board | null} */
  board = null;
  /** Whether a finger is drawing it, and will end it by letting go. */
  dragged = false;
  #onChange;
  #onMove;

  /**
   * @param {(change: Change) => void} onChange
   * @param {(cells: Cell[]) => void} onMove called with a whole path, or with a foul
   */
  constructor(onChange, onMove) {
    this.#onChange = onChange;
    this.#onMove = onMove;
  }

  get head() {
    return this.cells.at(-1);
  }

  get colour() {
    return this.board && this.cells.length > 0 ? colourAt(this.board, this.cells[0]) : null;
  }

  /** Whether ending here would be a move. */
  get ready() {
    return this.flagged !== null || this.cells.length >= SHORTEST;
  }

  /** @param {Cell} cell */
  isForeign(cell) {
    return this.board !== null && ![EMPTY, this.colour].includes(colourAt(this.board, cell));
  }

  /** @param {Cell} cell */
  start(cell) {
    this.drop();
    this.reach(cell);
  }

  /** @param {Cell} cell */
  reach(cell) {
    if (!this.board || cell === this.flagged) return;
    const result = reach(this.board, this.cells, cell);
    if (result === "join") this.cells.push(cell);
    if (result === "back") this.cells.pop();
    if (result) {
      this.flagged = result === "flag" ? cell : null;
      this.#onChange(result);
    } else if (!this.isForeign(cell)) {
      // Going on through other colours is not backing off.
      this.unflag();
    }
  }

  unflag() {
    if (this.flagged === null) return;
    this.flagged = null;
    this.#onChange("unflag");
  }

  stepBack() {
    if (this.flagged) this.unflag();
    else if (this.cells.length > 1) this.reach(this.cells[this.cells.length - 2]);
    else this.drop();
  }

  /**
   * Without dragging: tap cell after cell, or the far end of a straight run, then the last again.
   * @param {Cell} cell
   */
  tap(cell) {
    const { head, flagged, board } = this;
    if (!board) return;
    if (cell === (flagged ?? head)) return this.finish();
    this.unflag();
    if (this.cells.includes(cell)) {
      while (this.head !== cell) this.stepBack();
      return;
    }
    const run = head ? straightRun(head, cell) : [];
    const own = run.every((c) => colourAt(board, c) === this.colour && !this.cells.includes(c));
    if (run.length === 1 || (run.length > 1 && own)) for (const next of run) this.reach(next);
    else this.start(cell);
  }

  finish() {
    if (!this.ready) return this.drop("short");
    const move = this.flagged ? [...this.cells, this.flagged] : this.cells;
    this.drop("done");
    this.#onMove(move);
  }

  /** @param {Change} [why] */
  drop(why = "drop") {
    if (this.cells.length === 0) return;
    this.cells = [];
    this.flagged = null;
    this.#onChange(why);
  }
}

/**
 * The cells after `from` up to `to`, if the two are in one row or column.
 * @param {Cell} from
 * @param {Cell} to
 */
function straightRun(from, to) {
  const [[x, y], [toX, toY]] = [placeOf(from), placeOf(to)];
  if (x !== toX && y !== toY) return [];
  const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
  const length = Math.abs(toX - x + toY - y);
  return Array.from({ length }, (_, i) => cellAt(x + dx * (i + 1), y + dy * (i + 1)));
}
