/** Homework's last day, in the time zone of whoever is looking. */

import { date, t } from "../shell/texts.js";

/** As a date field holds it. @param {Date} moment */
export function dayOf(moment) {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 10);
}

/** @param {string} day */
export const endOfDay = (day) => new Date(`${day}T23:59:59`).toISOString();

/** @param {Parlour.HomeworkView} homework */
export function dueLine({ due, status }) {
  const day = date(new Date(due), { weekday: "long", day: "numeric", month: "long" });
  return status === "over"
    ? t("Closed. The last day was: {day}", { day })
    : t("Last day: {day}", { day });
}
