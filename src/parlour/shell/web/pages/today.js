import { date, t } from "../texts.js";

/**
 * By the player's own calendar, as 2027-03-28. It is never counted in hours, as a day on which the
 * clocks change has 23 or 25 of them.
 * @param {Date} moment
 */
export function dayOf(moment) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

export const today = () => dayOf(new Date());

/** With its date, unless it is today's. @param {string} day */
export function dailyName(day) {
  const when =
    day !== today() && date(new Date(`${day}T12:00`), { day: "numeric", month: "short" });
  return [t("Daily puzzle"), when].filter(Boolean).join(", ");
}

/**
 * @param {() => void} listener called when the date has changed, also after the device has slept
 * @param {AbortSignal} signal
 */
export function onNewDay(listener, signal) {
  let known = today();
  function look() {
    if (known === today()) return;
    known = today();
    listener();
  }
  const timer = setInterval(look, 10_000);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", look, { signal });
}
