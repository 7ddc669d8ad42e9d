/** A tray in a dialog, on which paths draw themselves. */

import { h, pause } from "../../shell/web/dom.js";
import { icon } from "../../shell/web/widgets.js";
import { colourAt } from "./rules.js";
import { Tray } from "./tray.js";

/** Milliseconds: for each cell of a path, for a look at it, and for the fall after it. */
const STROKE = 110;
const LOOK = 500;
const SETTLE = 750;

/**
 * A board, paths to play on it, and what to point at afterwards.
 * @typedef {{board: string[], paths: string[][], marks?: string[], verdict?: "right" | "wrong"}} Scene
 */

export class Demonstration {
  tray = new Tray();
  element = this.tray.element;
  #verdict = h("span", { class: "verdict", "aria-hidden": true });
  #shows = 0;

  constructor() {
    this.element.append(this.#verdict);
  }

  /** Stop whatever is being shown, and hold still. @param {string[]} board */
  still(board) {
    this.#shows++;
    this.#judge();
    this.#draw([]);
    this.tray.show(board, false);
    this.tray.point([]);
  }

  /** @param {...Scene} scenes */
  async run(...scenes) {
    for (const { board, paths, marks = [], verdict } of scenes) {
      this.still(board);
      const mine = this.#shows;
      /** @param {number} milliseconds */
      const stoppedAfter = async (milliseconds) => {
        await pause(milliseconds);
        return mine !== this.#shows || !this.element.isConnected;
      };
      for (const path of paths) {
        if (await stoppedAfter(SETTLE)) return;
        for (let length = 1; length <= path.length; length++) {
          this.#draw(path.slice(0, length));
          if (await stoppedAfter(length < path.length ? STROKE : LOOK)) return;
        }
        this.#draw([]);
        this.tray.play(path);
      }
      if (await stoppedAfter(SETTLE)) return;
      this.tray.point(marks);
      this.#judge(verdict);
      if (await stoppedAfter(3 * SETTLE)) return;
    }
  }

  /** @param {string[]} cells */
  #draw(cells) {
    const colour = cells.length > 0 ? colourAt(this.tray.grid.board, cells[0]) : null;
    this.tray.ribbon.show({ cells, flagged: null, colour, head: cells.at(-1) });
  }

  /** @param {Scene["verdict"]} [verdict] */
  #judge(verdict) {
    this.#verdict.dataset.verdict = verdict ?? "";
    this.#verdict.replaceChildren(icon(verdict === "right" ? "check" : "close"));
  }
}
