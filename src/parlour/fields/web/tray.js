/** The tray of sweets: a board that can be drawn on, and that shows what a move does. */

import { afterFrame, h } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { buzz, note } from "../../shell/web/sound.js";
import { t, tn } from "../../shell/web/texts.js";
import { burst, foul } from "./effects.js";
import { Grid } from "./grid.js";
import { followKeys, pathField } from "./keyboard.js";
import { Path } from "./path.js";
import { followPointer } from "./pointer.js";
import { Ribbon } from "./ribbon.js";
import { colourAt, isFoul, points, remove, stranded } from "./rules.js";
import { sayFalls, sayPath, sayStranded } from "./speech.js";

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {import("./rules.js").Cell} Cell */

export class Tray {
  grid = new Grid();
  ribbon = new Ribbon();
  #effects = h("div", { class: "effects", "aria-hidden": true });
  #onDraw;
  /** Whether a path shows what it would strand, before it is let go. */
  warns = false;
  /** @type {Cell[]} */
  stranded = [];
  /** What the path being drawn would add to those. @type {Cell[]} */
  atRisk = [];

  /**
   * @param {{onMove?: (cells: Cell[]) => void, onDraw?: () => void, sayStatus?: () => string}} [owner]
   */
  constructor({ onMove = () => {}, onDraw = () => {}, sayStatus = () => "" } = {}) {
    this.#onDraw = onDraw;
    this.path = new Path((change) => this.#drawn(change), onMove);
    followPointer(this.grid.element, this.path);
    followKeys(this.grid, this.path, sayStatus);
    this.typing = pathField(this.path);
    const layers = [this.grid.element, this.ribbon.element, this.#effects];
    const inside = h("div", { class: "tray-inside" }, layers);
    this.element = h("div", { class: "tray", "data-board": true }, inside, this.typing);
    // As a `:has()` rule, this would restyle every cell at each step of a path.
    for (const type of ["focusin", "focusout", "keyup"]) {
      this.element.addEventListener(type, () => {
        this.element.classList.toggle("keyed", this.element.matches(":has(:focus-visible)"));
      });
    }
  }

  /**
   * @param {Board} board
   * @param {boolean} playable
   * @param {Map<Cell, number>} [falls]
   */
  show(board, playable, falls) {
    const isNew = String(board) !== String(this.grid.board);
    if (isNew || !playable) {
      this.path.drop("done");
      this.ribbon.hint([]);
    }
    if (isNew) {
      this.element.style.setProperty("--columns", String(board[0].length));
      this.element.style.setProperty("--rows", String(board.length));
      this.ribbon.resize(board);
      this.grid.show(board, falls);
      this.stranded = stranded(board);
      this.point([]);
    }
    this.path.board = playable ? board : null;
    this.typing.hidden = !playable;
  }

  /** @param {Cell[]} cells to draw the eye to, until the board changes */
  point(cells) {
    /** @type {Map<Cell, import("./grid.js").Mark>} */
    const marks = new Map(cells.map((cell) => [cell, "shown"]));
    for (const cell of this.atRisk) marks.set(cell, "at-risk");
    for (const cell of this.stranded) marks.set(cell, "stranded");
    this.grid.mark(marks);
  }

  /** @param {Cell[]} cells a path or a foul on the board as it is shown */
  play(cells) {
    const { board } = this.grid;
    if (isFoul(board, cells)) {
      foul(this.#effects, board, cells);
      return announce(t("Foul: different colours cannot be joined."));
    }
    const [after, before] = [remove(board, cells), this.stranded.length];
    this.show(after.board, this.path.board !== null, after.falls);
    const earned = points(cells.length);
    const removed = tn("Removed, for {n} point.", "Removed, for {n} points.", earned);
    const harm = this.stranded.length > before && sayStranded(this.stranded);
    afterFrame(() => {
      burst(this.#effects, board, cells, colourAt(board, cells[0]));
      announce(removed, sayFalls(after.falls), harm);
    });
  }

  /** @param {import("./path.js").Change} change */
  #drawn(change) {
    const { path } = this;
    this.ribbon.show(path);
    this.grid.select(path.cells);
    if (this.warns) {
      const lost = path.ready && !path.flagged ? stranded(this.grid.board, path.cells) : [];
      this.atRisk = lost.filter((cell) => !this.stranded.includes(cell));
      this.point([]);
    }
    this.#onDraw();
    if (change === "done") return;
    const [{ length }, words] = [path.cells, sayPath(path, change)];
    const warning =
      this.atRisk.length > 0 && t("Ending here strands {cells}.", { cells: this.atRisk });
    afterFrame(() => {
      if (change === "join" || change === "back") note(length, { volume: 0.12 });
      if (change === "join") buzz(6);
      if (change === "flag") note(-3, { wave: "square", volume: 0.04 });
      announce(words, warning);
    });
  }
}
