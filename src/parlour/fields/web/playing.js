/** Connect the Fields' table: shows each move at once, and lets the server's answer win. */

import { fill, h, set } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { confetti } from "../../shell/web/particles.js";
import { cheer, sigh } from "../../shell/web/sound.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { Clock } from "./clock.js";
import { endingCard, headline } from "./ending.js";
import { Helpers } from "./helpers.js";
import { attractArrows } from "./keyboard.js";
import { cellAt, EMPTY, FOUL_PENALTY, isFoul, points, remove, sweetsOn } from "./rules.js";
import { Status } from "./status.js";
import { offerLesson, showIdea, teachOnce } from "./taught.js";
import { Tray } from "./tray.js";
import { isPuzzle } from "./words.js";

/** @typedef {import("./words.js").View} View */

/** Milliseconds by which a question about the time should come after the server's grace. */
const MARGIN = 100;
/** What the tray holds during a pause. */
const NO_BOARD = [EMPTY];

class BoardInPlay {
  /** @type {View | null} */
  #shown = null;
  /** @type {HTMLElement | null} */
  #card = null;
  #timer = 0;
  #resume;

  /** @param {import("./words.js").Session} session */
  constructor(session) {
    this.session = session;
    this.clock = new Clock(session, () => this.#timeUp());
    this.status = new Status(this.clock, session.view);
    this.tray = new Tray({
      onMove: (path) => {
        this.tray.play(path);
        session.send({ path });
      },
      onDraw: () => this.helpers.showPath(),
      sayStatus: () => this.#sayStatus(),
    });
    this.tray.warns = session.view.practice;
    const resume = () => session.pending.length > 0 || session.send({ resume: true });
    this.#resume = button(t("Resume"), resume, { icon: "play", kind: "primary large resume" });
    this.tray.element.append(this.#resume);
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
    const running = view.status === "playing" && !view.paused && this.clock.secondsLeft !== 0;
    const playable = running && position.certain;
    const arrives = before?.level !== view.level && view.paths.length === 0;
    if (watching && !before?.paused && view.paths.length === (before?.paths.length ?? -2) + 1) {
      this.tray.play(view.paths[view.paths.length - 1]);
    }
    this.tray.show(position.board, playable && !watching, arrives ? pourIn(view.board) : undefined);
    this.element.classList.toggle("practising", view.practice && !watching);
    set(this.element, { "data-region": view.region });
    this.#showPause(view, before);
    this.status.show(this.session, position);
    this.clock.show();
    this.helpers.show();
    if (!before || String(stageOf(before)) !== String(stageOf(view)))
      this.#showEnding(view, before);
    if (arrives && before) announce(view.name, this.#sayStatus());
  }

  remove() {
    this.clock.stop();
    clearTimeout(this.#timer);
    this.element.remove();
  }

  /** The board and score once the moves on their way have arrived, as far as a page can tell. */
  #foresee() {
    let { board, score, paused } = this.session.view;
    if (paused) return { board: NO_BOARD, score, certain: false };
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
  #showPause(view, before) {
    this.element.classList.toggle("paused", view.paused);
    this.#resume.hidden = !view.paused || this.session.watching;
    if (!before || before.paused === view.paused || this.session.watching) return;
    if (view.paused) this.#resume.focus();
    else this.tray.grid.focus(this.tray.grid.cursor);
  }

  /**
   * @param {View} view
   * @param {View | null} before
   */
  #showEnding(view, before) {
    const hadFocus = this.#card?.contains(document.activeElement);
    this.#card?.remove();
    const isFresh = before !== null && !before.ending;
    this.#card = view.ending && endingCard(this.session, isFresh);
    if (!this.#card) {
      if (hadFocus) this.tray.grid.focus(this.tray.grid.cursor);
      return;
    }
    this.element.append(this.#card);
    if (hadFocus) this.#card.focus({ preventScroll: true });
    if (!isFresh) return;
    if (!this.session.watching) this.#card.focus({ preventScroll: true });
    const stars = (view.left === 0 || !isPuzzle(view)) && tn("{n} star", "{n} stars", view.stars);
    announce(headline(view), stars, this.#sayStatus());
    const happy = view.left === 0 || view.new_best;
    (happy ? cheer : sigh)();
    if (happy) confetti();
  }

  /** Only the server can end a game, so ask until it has. */
  #timeUp() {
    this.tray.show(this.tray.grid.board, false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      async () => {
        await this.session.refresh();
        const waiting = this.session.view.status === "playing" && this.clock.secondsLeft === 0;
        if (waiting && this.element.isConnected) this.#timeUp();
      },
      1000 * this.session.view.grace + MARGIN,
    );
  }

  #sayStatus() {
    const { board, score } = this.#foresee();
    const { paused, left: hidden } = this.session.view;
    const left = paused ? hidden : sweetsOn(board);
    const cells = tn("{n} cell is left.", "{n} cells are left.", left);
    return [t("Score: {score}.", { score }), cells, this.clock.say()].join(" ");
  }
}

/** What the ending's card depends on. @param {View} view */
const stageOf = ({ ending, status, solution }) => [ending, status, solution?.length];

/**
 * A new board's sweets drop into the tray from above.
 * @param {string[]} board
 */
function pourIn(board) {
  return new Map(
    board.flatMap((line, y) => [...line].map((_, x) => [cellAt(x, y), 2 + y / 2 + x / 4])),
  );
}

/**
 * Before a puzzle, a newcomer learns to draw a path, and only then a chapter's idea.
 * @param {import("./words.js").Session} session
 * @param {AbortSignal} removed
 */
async function introduce({ view, me }, removed) {
  if (!isPuzzle(view) || !view.practice || view.turn > 0) return;
  const hasStars = Object.keys(me?.progress ?? {}).some((name) => name.startsWith("fields."));
  const goesOn = hasStars || (await teachOnce());
  const { rung } = view;
  if (goesOn && !removed.aborted && rung && rung.puzzle === rung.chapter.first) showIdea(rung);
}

/** @type {import("../../shell/web/session.js").Mount} */
export function mount(root, session) {
  const table = new BoardInPlay(session);
  fill(root, table.element);
  table.show();
  const unwatch = session.watch(() => table.show());
  const removed = new AbortController();
  if (!session.watching) attractArrows(table.tray.grid, removed.signal);
  offerLesson();
  if (!session.watching) introduce(session, removed.signal);
  return () => {
    removed.abort();
    unwatch();
    table.remove();
  };
}
