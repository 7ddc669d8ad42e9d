/** Under the tray: a line of advice, and in practice the buttons for undo and the solver. */

import { fill, h, set } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { complain } from "../shell/problem.js";
import { t } from "../shell/texts.js";
import { button } from "../shell/widgets.js";
import { FOUL_PENALTY, points } from "./rules.js";

/** @type {Record<string, string>} */
const CLEARABLE = {
  yes: t("Yes, this board can still be cleared."),
  no: t("No, it can no longer be cleared. Try undoing a move."),
  unknown: t("The solver found no way, but could not rule one out."),
};

export class Helpers {
  #session;
  #tray;
  #line = h("p", { class: "advice" });
  #finish;
  #undo;
  #tools;
  /** What the solver said, and the turn for which it holds. */
  #advice = { turn: -1, words: "" };

  /**
   * @param {import("./words.js").Session} session
   * @param {import("./tray.js").Tray} tray
   */
  constructor(session, tray) {
    this.#session = session;
    this.#tray = tray;
    this.#finish = button("", () => tray.path.finish(), { kind: "primary finish" });
    this.#undo = [
      button(t("Undo"), () => this.#takeBack("undo"), { icon: "undo", repeats: true }),
      button(t("Retry"), () => this.#takeBack("retry"), { icon: "retry" }),
    ];
    this.#tools = h(
      "div",
      { class: "practice" },
      this.#undo,
      button(t("Hint"), () => this.#ask("hint"), { icon: "hint" }),
      button(t("Clearable?"), () => this.#ask("clearable"), { icon: "help" }),
    );
    const prompt = h("div", { class: "prompt" }, this.#line, this.#finish);
    this.element = h("div", { class: "helpers" }, prompt, this.#tools);
  }

  get #turn() {
    return this.#session.view.turn + this.#session.pending.length;
  }

  get #canUndo() {
    const { view, pending } = this.#session;
    // With a take-back on its way, only the server knows whether a move is left.
    return pending.length > 0 ? "path" in pending[pending.length - 1] : view.can_undo;
  }

  show() {
    const { view, watching } = this.#session;
    this.element.hidden = watching;
    this.#tools.hidden = !view.practice;
    for (const back of this.#undo) set(back, { "aria-disabled": !this.#canUndo });
    this.showPath();
  }

  /** For those who tap instead of dragging, a path ends with a button. */
  showPath() {
    const { flagged, cells, board, dragged } = this.#tray.path;
    const ready = this.#tray.path.ready && !dragged;
    const advice = this.#advice.turn === this.#turn && this.#advice.words;
    const first = this.#session.view.paths.length + this.#session.pending.length === 0;
    const words =
      advice || (board && first ? t("Draw a path through 4 to 12 sweets of one colour.") : "");
    if (this.#line.textContent !== words) this.#line.textContent = words;
    this.#line.hidden = ready;
    this.#finish.hidden = !ready;
    if (!ready) return;
    const label = flagged
      ? t("Foul: −{points}", { points: FOUL_PENALTY })
      : t("Remove: +{points}", { points: points(cells.length) });
    fill(this.#finish, label);
  }

  /** @param {"undo" | "retry"} action */
  #takeBack(action) {
    if (this.#canUndo) this.#session.send({ [action]: true });
  }

  /** @param {"hint" | "clearable"} topic */
  async #ask(topic) {
    if (!this.#tray.path.board) return;
    const turn = this.#turn;
    this.#say(turn, t("Thinking…"));
    try {
      await this.#session.settled();
      const { path, clears, answer } = await this.#session.ask({ topic });
      if (turn !== this.#turn) return;
      if (topic === "clearable") return this.#say(turn, CLEARABLE[answer]);
      this.#tray.ribbon.hint(path ?? []);
      this.#say(
        turn,
        clears
          ? t("This path leads to a clear.")
          : t("No clear is in sight, but this path does best."),
      );
      announce((path ?? []).join(", "));
    } catch (error) {
      this.#say(turn, "");
      complain(error);
    }
  }

  /**
   * @param {number} turn
   * @param {string} words
   */
  #say(turn, words) {
    if (turn !== this.#turn) return;
    this.#advice = { turn, words };
    this.showPath();
    announce(words);
  }
}
