/** Connect the Fields' table: shows each move at once, and lets the server's answer win. */

import { fill, h } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { confetti } from "../shell/particles.js";
import { cheer, sigh } from "../shell/sound.js";
import { t, tn } from "../shell/texts.js";
import { Clock } from "./clock.js";
import { endingCard, headline, isRecord } from "./ending.js";
import { Helpers } from "./helpers.js";
import { cellAt, EMPTY, FOUL_PENALTY, isFoul, points, remove } from "./rules.js";
import { Status } from "./status.js";
import { Tray } from "./tray.js";

/** @typedef {import("./words.js").View} View */

/** Milliseconds: the server's second of grace, and a little more. */
const GRACE = 1100;

class Table {
  /** @type {View | null} */
  #shown = null;
  /** @type {HTMLElement | null} */
  #card = null;
  #timer = 0;

  /** @param {import("./words.js").Session} session */
  constructor(session) {
    this.session = session;
    this.clock = new Clock(session, () => this.#timeUp());
    this.status = new Status(this.clock);
    this.tray = new Tray({
      onMove: (path) => {
        this.tray.play(path);
        session.send({ path });
      },
      onDraw: () => this.helpers.showPath(),
      sayStatus: () => this.#sayStatus(),
    });
    /** @type {Helpers} */
    this.helpers = new Helpers(session, this.tray);
    this.element = h(
      "div",
      { class: "fields" },
      this.status.element,
      this.tray.element,
      this.helpers.element,
    );
  }

  show() {
    const { view, watching } = this.session;
    const before = this.#shown;
    this.#shown = view;
    const position = this.#foresee();
    const playable = view.status === "playing" && position.certain && this.clock.secondsLeft !== 0;
    const arrives = before?.level !== view.level && view.paths.length === 0;
    if (watching && view.paths.length === (before?.paths.length ?? -2) + 1) {
      this.tray.play(view.paths[view.paths.length - 1]);
    }
    this.tray.show(position.board, playable && !watching, arrives ? pourIn(view.board) : undefined);
    this.element.classList.toggle("practising", view.practice && !watching);
    this.status.show(this.session, position);
    this.clock.show();
    this.helpers.show();
    if (before?.ending !== view.ending || before.solution?.length !== view.solution?.length) {
      this.#showEnding(view, before);
    }
    if (arrives && before) announce(view.name, this.#sayStatus());
  }

  remove() {
    this.clock.stop();
    clearTimeout(this.#timer);
    this.element.remove();
  }

  /** The board and score once the moves on their way have arrived, as far as a page can tell. */
  #foresee() {
    let { board, score } = this.session.view;
    for (const action of this.session.pending) {
      const path = /** @type {string[] | undefined} */ (action.path);
      if (!path) return { board, score, certain: false };
      if (isFoul(board, path)) {
        score = Math.max(0, score - FOUL_PENALTY);
      } else {
        board = remove(board, path).board;
        score += points(path.length);
      }
    }
    return { board, score, certain: true };
  }

  /**
   * @param {View} view
   * @param {View | null} before
   */
  #showEnding(view, before) {
    const hadFocus = this.#card?.contains(document.activeElement);
    this.#card?.remove();
    this.#card = view.ending && endingCard(this.session);
    if (!this.#card) {
      if (hadFocus) this.tray.grid.focus(this.tray.grid.cursor);
      return;
    }
    this.element.append(this.#card);
    if (!before || before.ending) return;
    this.#card.classList.add("fresh");
    if (!this.session.watching) this.#card.focus({ preventScroll: true });
    announce(headline(view), tn("{n} star", "{n} stars", view.stars), this.#sayStatus());
    const happy = view.left === 0 || isRecord(this.session);
    (happy ? cheer : sigh)();
    if (happy) confetti();
  }

  /** Only the server can end a game, so ask until it has. */
  #timeUp() {
    this.tray.show(this.tray.grid.board, false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      await this.session.refresh();
      const waiting = this.session.view.status === "playing" && this.clock.secondsLeft === 0;
      if (waiting && this.element.isConnected) this.#timeUp();
    }, GRACE);
  }

  #sayStatus() {
    const { board, score } = this.#foresee();
    const left = board.join("").replaceAll(EMPTY, "").length;
    const cells = tn("{n} cell is left.", "{n} cells are left.", left);
    return [t("Score: {score}.", { score }), cells, this.clock.say()].join(" ");
  }
}

/**
 * A new board's sweets drop into the tray from above.
 * @param {string[]} board
 */
function pourIn(board) {
  return new Map(
    board.flatMap((line, y) => [...line].map((_, x) => [cellAt(x, y), 2 + y / 2 + x / 4])),
  );
}

/** @type {import("../shell/session.js").Mount} */
export function mount(root, session) {
  const table = new Table(session);
  fill(root, table.element);
  table.show();
  const unwatch = session.watch(() => table.show());
  return () => {
    unwatch();
    table.remove();
  };
}
