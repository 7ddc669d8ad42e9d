/** Homework's last day. It is the teacher's, wherever it is looked at. */

import { dayOf } from "../../shell/web/pages/today.js";
import { date, t } from "../../shell/web/texts.js";

/** @param {string} day */
const lastSecondOf = (day) => new Date(`${day}T23:59:59`);

/** With this device's offset from UTC, so that the server knows the day. @param {string} day */
export function endOfDay(day) {
  const ahead = -lastSecondOf(day).getTimezoneOffset();
  const offset = new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  return `${day}T23:59:59${ahead < 0 ? "-" : "+"}${offset}`;
}

/** @param {Date} moment */
const inWords = (moment) => date(moment, { weekday: "long", day: "numeric", month: "long" });

/** @param {Parlour.HomeworkView} homework */
export function dueLine({ due, last_day, status }) {
  const [closes, midnight] = [new Date(due), lastSecondOf(last_day)];
  const day = inWords(midnight);
  if (status === "over") return t("Closed. The last day was: {day}", { day });
  if (closes.getTime() === midnight.getTime()) return t("Last day: {day}", { day });
  const time = date(closes, { timeStyle: "short" });
  return t("Last day: {day}. By your clock it closes at {time}.", {
    day,
    time: dayOf(closes) === last_day ? time : `${time} (${inWords(closes)})`,
  });
}

/** @param {{kept_until?: string | null}} kept a room or a class */
export function keptLine({ kept_until }) {
  if (!kept_until) return "";
  const day = date(lastSecondOf(kept_until), { dateStyle: "long" });
  return t("Names and results are kept until {day}. Each visit moves that day on.", { day });
}

/** @param {string} day */
export const shortDay = (day) => date(lastSecondOf(day), { day: "numeric", month: "short" });
