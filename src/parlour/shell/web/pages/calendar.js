/** A month of daily puzzles. A day that has passed can still be played, though for no streak. */

import { call } from "../call.js";
import { fill, h } from "../dom.js";
import { date, t } from "../texts.js";
import { button, icon, openDialog } from "../widgets.js";
import { dayOf, today } from "./today.js";

/** With this month, a year. */
const EARLIER_MONTHS = 11;

/**
 * @param {string} game
 * @param {(day: string) => Promise<unknown>} play
 */
export async function openCalendar(game, play) {
  const goes = new Map((await call("daily_days", { game })).map((go) => [go.day, go]));
  const [heading, days] = [h("h3", { "aria-live": "polite" }), h("div", { class: "month" })];
  const looks = { kind: "quiet square", repeats: true };
  const earlier = button(t("Earlier month"), () => turn(1), { ...looks, icon: "back" });
  const later = button(t("Later month"), () => turn(-1), { ...looks, icon: "forward" });
  const now = new Date();
  let back = 0;

  /** @param {Date} moment */
  function cell(moment) {
    const [day, number] = [dayOf(moment), moment.getDate()];
    if (day > today()) return h("span", { class: "muted" }, number);
    const go = goes.get(day);
    const state = go && (go.finished ? t("Done") : t("Continue"));
    const label = [date(moment, { dateStyle: "full" }), state].filter(Boolean).join(": ");
    const marks = {
      "aria-label": label,
      "aria-current": day === today() ? "date" : null,
      "data-go": go && (go.finished ? (go.late ? "late" : "done") : "begun"),
    };
    const content = go?.finished ? icon("check") : number;
    return h("button", { ...marks, type: "button", onclick: () => play(day) }, content);
  }

  /** @param {number} months */
  function turn(months) {
    back = Math.min(Math.max(back + months, 0), EARLIER_MONTHS);
    const on = (/** @type {number} */ day) =>
      new Date(now.getFullYear(), now.getMonth() - back, day);
    const count = new Date(now.getFullYear(), now.getMonth() - back + 1, 0).getDate();
    const week = Array.from({ length: 7 }, (_, n) => on(n + 2 - on(1).getDay()));
    fill(heading, date(on(1), { month: "long", year: "numeric" }));
    fill(
      days,
      week.map((day) => h("small", { "aria-hidden": true }, date(day, { weekday: "narrow" }))),
      Array.from({ length: (on(1).getDay() + 6) % 7 }, () => h("span")),
      Array.from({ length: count }, (_, n) => cell(on(n + 1))),
    );
    earlier.ariaDisabled = String(back === EARLIER_MONTHS);
    later.ariaDisabled = String(back === 0);
  }

  turn(0);
  openDialog(
    t("Daily puzzle"),
    h("div", { class: "cluster spread" }, earlier, heading, later),
    days,
    h("p", { class: "muted small" }, t("Earlier days are just for fun. They count for no streak.")),
  ).classList.add("calendar");
}
