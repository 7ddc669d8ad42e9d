/** This feature's card on the home page: a pupil's work, or else one's classes and rooms. */

import { call } from "../../shell/web/call.js";
import { fill, h } from "../../shell/web/dom.js";
import { screenSignal } from "../../shell/web/screen.js";
import { listMyRooms, myClasses } from "./mine.js";

const ROOMS_SHOWN = 4;
/** Milliseconds. A race appears without a reload. */
const REFRESH = 5000;

/** @param {HTMLElement} card */
export async function show(card) {
  const [signal, { classes, homework }] = [screenSignal(), await myClasses()];
  const own = classes.find(({ role }) => role === "pupil");
  if (homework.length > 0) {
    const { linkedWork } = await import("./classes/own-work.js");
    if (!signal.aborted) document.querySelector(".home .sign")?.after(linkedWork(homework));
  }
  if (!own) return listMyRooms(card, ROOMS_SHOWN, classes);
  const { ownWork } = await import("./classes/own-work.js");
  let shown = "";

  /** @param {Parlour.SchoolClassView} view */
  function update(view) {
    if (shown === JSON.stringify(view) || view.role !== "pupil") return;
    shown = JSON.stringify(view);
    fill(card, h("h2", {}, h("bdi", {}, view.name)), ownWork(view)).hidden = false;
  }

  if (signal.aborted) return;
  document.querySelector(".home .sign")?.after(card);
  update(own);
  const refresh = () => call("see_term", { code: own.code }, { once: true }).then(update, () => {});
  const timer = setInterval(() => document.hidden || refresh(), REFRESH);
  signal.addEventListener("abort", () => clearInterval(timer));
}
