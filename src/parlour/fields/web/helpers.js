/** Under the tray: a line of advice, ways to pause or give up, and the tools of practice. */

import { fill, find, h, set } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { complain } from "../../shell/web/problem.js";
import { t, tn } from "../../shell/web/texts.js";
import { aloudButton, button, confirm } from "../../shell/web/widgets.js";
import { challengeLine } from "./awards.js";
import { FOUL_PENALTY, points } from "./rules.js";
import { showIdea } from "./taught.js";

export class Helpers {
  #session;
  #tray;
  #line = h("p", { class: "advice" });
  #aloud = aloudButton();
  #finish;
  #undo;
  #tools;
  #pause;
  #said = "";
  /** Aborted when the board ends, as there is then nothing to give up. */
  #underWay = new AbortController();
  /** What the solver said, and the turn for which it holds. */
  #advice = { turn: -1, words: "", undo: false };

  /**
   * @param {import("./words.js").Session} session
   * @param {import("./tray.js").Tray} tray
   */
  constructor(session, tray) {
    this.#session = session;
    this.#tray = tray;
    const { rung, may_hint } = session.view;
    this.#finish = button("", () => tray.path.finish(), { kind: "primary finish" });
    this.#undo = [
      button(t("Undo"), () => this.#takeBack("undo"), { icon: "undo", repeats: true }),
      button(t("Try again"), () => this.#takeBack("retry"), { icon: "retry" }),
    ];
    this.#tools = h(
      "div",
      { class: "practice" },
      this.#undo,
      may_hint && button(t("Hint"), () => this.#ask("hint"), { icon: "hint" }),
      rung
        ? button(t("The idea"), () => showIdea(rung), { icon: "eye" })
        : may_hint && this.#clearableButton(),
    );
    const kind = "quiet square";
    const pause = () => session.pending.some((sent) => sent.pause) || session.send({ pause: true });
    this.#pause = button(t("Pause"), pause, { icon: "pause", kind });
    const prompt = h(
      "div",
      { class: "prompt" },
      button(t("Give up"), () => this.#giveUp(), { icon: "flag", kind }),
      h("div", {}, this.#line, this.#finish),
      this.#aloud,
      this.#pause,
    );
    this.element = h("div", { class: "helpers" }, prompt, this.#tools);
  }

  /** Its name does not tell that it is a hint. */
  #clearableButton() {
    const [name, warning] = [t("Clearable?"), t("a hint")];
    const ask = button(name, () => this.#ask("clearable"), { icon: "help" });
    set(find("span", ask), { "data-caption": warning });
    return set(ask, { "aria-label": name, "aria-description": warning });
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
    if (view.ending) this.#underWay.abort();
    this.element.hidden = watching;
    this.#tools.hidden = !view.practice;
    this.#pause.hidden = !view.can_pause || view.seconds === null;
    const isAdvised = this.#advice.undo && this.#advice.turn === this.#turn;
    const isLost = isAdvised || this.#tray.stranded.length > 0;
    this.#undo[0].classList.toggle("primary", this.#canUndo && isLost);
    this.#undo[0].classList.toggle("advised", isAdvised);
    for (const back of this.#undo) set(back, { "aria-disabled": !this.#canUndo });
    this.showPath();
  }

  /** For those who tap instead of dragging, a path ends with a button. */
  showPath() {
    const { flagged, cells, dragged } = this.#tray.path;
    const ready = this.#tray.path.ready && !dragged;
    const words = [this.#words()].flat();
    const said = words.map((part) => (part instanceof Node ? part.textContent : part)).join();
    if (said !== this.#said) fill(this.#line, words);
    this.#said = said;
    this.#line.hidden = ready;
    this.#aloud.hidden = ready || !said;
    this.#finish.hidden = !ready;
    if (!ready) return;
    const label = flagged
      ? t("Foul: −{points}", { points: FOUL_PENALTY })
      : t("Remove: +{points}", { points: points(cells.length) });
    fill(this.#finish, label);
  }

  /** The most pressing thing that there is to say. */
  #words() {
    const { view } = this.#session;
    const [lost, atRisk] = [this.#tray.stranded.length, this.#tray.atRisk.length];
    if (view.paused) return t("Paused. This game will enter no leaderboard.");
    if (atRisk > 0)
      return tn("This would strand {n} sweet.", "This would strand {n} sweets.", atRisk);
    if (this.#advice.turn === this.#turn && this.#advice.words) return this.#advice.words;
    if (lost > 0) {
      return tn(
        "{n} sweet is stranded: too few of its colour can reach it.",
        "{n} sweets are stranded: too few of their colour can reach them.",
        lost,
      );
    }
    const first = view.paths.length + this.#session.pending.length === 0;
    if (first && view.hinted)
      return t("You have had help with this board, so its stars are hollow.");
    if (view.rung) return view.rung.chapter.idea;
    if (view.seed !== null) return t("Board number {number}", { number: String(view.seed) });
    const challenge = view.challenge_in_reach && !view.hinted && view.challenge;
    if (challenge && !(first && view.level === 1)) return challengeLine(challenge);
    return first ? t("Draw a path through 4 to 12 sweets of one colour.") : "";
  }

  async #giveUp() {
    const consequence = t("The game ends here, and keeps its score and stars.");
    this.#underWay = new AbortController();
    const sure = await confirm(t("Give up?"), consequence, t("Give up"), this.#underWay.signal);
    if (sure && !this.#session.view.ending) this.#session.send({ stop: true });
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
      /** @type {Parlour.PathHint & Parlour.Clearable} */
      const { path, words, undo } = await this.#session.ask({ topic });
      if (turn !== this.#turn) return;
      this.#say(turn, words, undo);
      if (path) this.#tray.ribbon.hint(path);
      if (path) announce(path.join(", "));
    } catch (error) {
      this.#say(turn, "");
      complain(error);
    }
    // The view tells whether the stars now count as hinted.
    if (!this.#session.view.hinted) await this.#session.refresh();
  }

  /**
   * @param {number} turn
   * @param {string} words
   * @param {boolean} [undo] whether the step to take is back
   */
  #say(turn, words, undo = false) {
    if (turn !== this.#turn) return;
    this.#advice = { turn, words, undo };
    this.show();
    announce(words);
  }
}
