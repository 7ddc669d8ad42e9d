/** The time left. It is read from the server's last word, never counted, so it cannot be stopped. */

import { h, set } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { note } from "../../shell/web/sound.js";
import { t, tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";

const HURRY = 10;
const ANNOUNCED = [120, 60, 30, HURRY];

export class Clock {
  #digits = h("b");
  #session;
  #onZero;
  #timer = 0;
  /** @type {number | null} */
  #shown = null;
  element = h(
    "div",
    { class: "clock", role: "timer", "aria-label": t("Time left") },
    icon("clock"),
    this.#digits,
  );

  /**
   * @param {import("./words.js").Session} session
   * @param {() => void} onZero
   */
  constructor(session, onZero) {
    this.#session = session;
    this.#onZero = onZero;
  }

  get #running() {
    const { view, replaying } = this.#session;
    return view.status === "playing" && !view.paused && !replaying;
  }

  /** Null where there is no clock. */
  get secondsLeft() {
    const { view, viewAt } = this.#session;
    if (view.seconds_left === null || !this.#running) return view.seconds_left;
    return Math.max(0, view.seconds_left - (performance.now() - viewAt) / 1000);
  }

  say() {
    const left = this.secondsLeft;
    return left === null
      ? t("No clock.")
      : tn("{n} second left.", "{n} seconds left.", Math.ceil(left));
  }

  show() {
    this.stop();
    const left = this.secondsLeft;
    this.element.hidden = left === null;
    if (left === null) return;
    // Stopped, it shows the whole seconds that the bonus counts.
    const whole = this.#running ? Math.ceil(left) : Math.floor(left);
    if (this.#running && left > 0) {
      this.#timer = setTimeout(() => this.show(), (left - whole + 1) * 1000 + 5);
    }
    if (whole === this.#shown) return;
    const ticked = this.#running && this.#shown !== null && whole < this.#shown;
    this.#shown = whole;
    this.#digits.textContent = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    const share = whole / (this.#session.view.seconds ?? 1);
    set(this.element, { "data-hurry": whole <= HURRY }).style.setProperty(
      "--left",
      `${100 * share}%`,
    );
    if (ticked && ANNOUNCED.includes(whole)) announce(this.say());
    if (ticked && whole <= HURRY) note(12, { length: 0.05, volume: 0.08 });
    if (whole === 0 && this.#running) this.#onZero();
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
