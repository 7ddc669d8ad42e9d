/** What a projector adds to a round of a race: its clock, and who has scored most. */

import { call } from "../../shell/web/call.js";
import { fill, h, set } from "../../shell/web/dom.js";
import { Problem } from "../../shell/web/problem.js";
import { screenSignal } from "../../shell/web/screen.js";
import { number, t } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";

/** @typedef {import("./feed.js").Room} Room */

/** Milliseconds. The clock is asked for again, because a latecomer's runs on after the others'. */
const TICK = 250;
const ASK_EVERY = 5000;
const LAST_SECONDS = 10;
const LEADERS = 3;

export class Wall {
  #label = h("small");
  #digits = h("b");
  #clock = h("p", { class: "wall-clock", role: "timer" }, this.#label, this.#digits);
  #leaders = h("ol", { class: "wall-leaders plain-list", "aria-label": t("In the lead") });
  /** Names the round on show. */
  #round = "";
  #led = "";
  #timer = 0;
  /** @type {(Parlour.RoundClock & {at: number}) | null} */
  #reading = null;
  #askedAt = 0;

  /** @param {HTMLElement} head of the hall */
  constructor(head) {
    head.after(this.#clock, this.#leaders);
    this.#clock.hidden = this.#leaders.hidden = true;
    screenSignal().addEventListener("abort", () => this.show(null));
  }

  /** @param {Room | null} room null unless its race is on the wall */
  show(room) {
    this.#leaders.hidden = !room;
    if (room) this.#showLeaders(room);
    const round = room ? `${room.series} ${room.round}` : "";
    if (round === this.#round) return;
    this.#round = round;
    this.#reading = null;
    this.#clock.hidden = true;
    clearInterval(this.#timer);
    if (!room) return;
    this.#ask(room.code);
    this.#timer = setInterval(() => {
      if (performance.now() - this.#askedAt > ASK_EVERY) this.#ask(room.code);
      this.#tick();
    }, TICK);
  }

  /** @param {string} code */
  async #ask(code) {
    const round = this.#round;
    this.#askedAt = performance.now();
    try {
      const clock = await call("round_clock", { code }, { once: true });
      if (round !== this.#round) return;
      this.#reading = clock && { ...clock, at: performance.now() };
      this.#tick();
    } catch (error) {
      // The last reading runs on, and the room's feed tells of a lost connection.
      if (!(error instanceof Problem)) throw error;
    }
  }

  #tick() {
    this.#clock.hidden = !this.#reading;
    if (!this.#reading) return;
    const { seconds, seconds_left: left, at } = this.#reading;
    const since = (performance.now() - at) / 1000;
    const shown = Math.max(
      0,
      left === null ? Math.floor(seconds + since) : Math.ceil(left - since),
    );
    fill(this.#label, left === null ? t("Time so far") : t("Time left"));
    fill(this.#digits, `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`);
    set(this.#clock, { "data-ending": left !== null && shown <= LAST_SECONDS });
  }

  /** @param {Room} room */
  #showLeaders({ players }) {
    const racers = players.filter(({ round }) => round);
    const best = racers.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    // At most half are named, so that nobody is seen to be last.
    const named = best.slice(0, Math.min(LEADERS, Math.floor(racers.length / 2)));
    const others = best.slice(named.length).filter(({ score }) => score === named.at(-1)?.score);
    const led = JSON.stringify([named.map(({ name, score }) => [name, score]), others.length]);
    if (led === this.#led) return;
    this.#led = led;
    fill(
      this.#leaders,
      named.map(({ name, score }) =>
        h(
          "li",
          {},
          score === best[0].score && icon("trophy"),
          h("bdi", {}, name),
          h("b", {}, number(score)),
        ),
      ),
      others.length > 0 &&
        h("li", { class: "level" }, t("and {count} with as many", { count: others.length })),
    );
  }
}
