/** The class at a glance, kept fresh while it is being looked at. */

import { address } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, h, set } from "../../shell/web/dom.js";
import { complain } from "../../shell/web/problem.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { codeIn, seeHomework, seriesIn } from "./classwork.js";
import { keptLine } from "./dates.js";
import { grid, key } from "./grid.js";
import { HomeworkTools } from "./homework-tools.js";
import { nameOf } from "./words.js";

/** Milliseconds. Working out what to teach replays the class's games, so it is done less often. */
const REFRESH = 5000;
const RESTUDY = 30_000;

/** @typedef {{code: string, series: number | null}} Asked */

/**
 * @param {Asked} asked
 * @param {{once?: boolean}} [manner]
 * @returns {Promise<[Parlour.HomeworkView, Parlour.ClassView]>}
 */
const read = ({ code, series }, manner) =>
  Promise.all([seeHomework(code, manner), call("see_class", { code, series }, manner)]);

/** @param {URL} url */
export async function load(url) {
  const asked = { code: codeIn(url), series: seriesIn(url) };
  return { asked, first: await read(asked) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ asked, first }, signal) {
  const query = asked.series ? `?series=${asked.series}` : "";
  const refresh = async () => update(await read(asked));
  const tools = first[0].kind === "homework" ? new HomeworkTools(first[0], refresh) : null;
  let [shown, studied, studiedAt] = ["", "", 0];

  /** @param {typeof first} latest */
  function update([room, view]) {
    tools?.show(room);
    fill(find("#kept"), keptLine(room));
    if (shown !== JSON.stringify(view)) showGrid(view, tools);
    shown = JSON.stringify(view);
    // Closing homework frees its boards as examples.
    const facts = room.status + shown;
    if (studied === facts || Date.now() < studiedAt + RESTUDY) return;
    if (studied || view.pupils.some(({ work }) => work.some(({ goes }) => goes > 0))) {
      [studied, studiedAt] = [facts, Date.now()];
      call("what_to_teach", asked).then((points) => showTeaching(view, points, query), complain);
    }
  }

  for (const link of document.querySelectorAll("a[data-results]")) {
    const ending = link.getAttribute("data-results");
    set(link, { href: address(`api/rooms/${asked.code}/results.${ending}${query}`) });
  }
  fill(find("#key"), key());
  // A refresh that fails is made up for by the next.
  const timer = setInterval(
    () => document.hidden || read(asked, { once: true }).then(update, () => {}),
    REFRESH,
  );
  signal.addEventListener("abort", () => clearInterval(timer));
  update(first);
}

/**
 * @param {Parlour.ClassView} view
 * @param {HomeworkTools | null} tools
 */
function showGrid(view, tools) {
  const focused = document.activeElement?.getAttribute("data-place");
  find("#glance").hidden = view.pupils.length === 0 && tools !== null;
  fill(find("#pupils"), tn("{n} pupil", "{n} pupils", view.pupils.length));
  fill(find("#grid"), grid(view, tools && ((pupil) => tools.manage(pupil))));
  /** @type {HTMLElement | null} */
  const again = document.querySelector(`[data-place="${focused}"]`);
  again?.focus({ preventScroll: true });
}

/**
 * @param {Parlour.ClassView} view
 * @param {Parlour.TeachingPoint[]} points
 * @param {string} query
 */
function showTeaching({ code, hardest }, points, query) {
  const faults = points.map(({ game, fault, remedy, pupils, example }) =>
    h(
      "div",
      { class: "stack tight" },
      h("h3", {}, fault),
      h(
        "p",
        { class: "cluster" },
        pupils.map((pupil) =>
          h(
            "span",
            { class: "badge" },
            h("bdi", {}, nameOf(pupil)),
            h("small", {}, pupil.evidence),
          ),
        ),
      ),
      h("p", {}, remedy),
      example &&
        h(
          "div",
          {},
          button(t("Show an example"), `rooms/${code}/${game}/example${query}`, { icon: "eye" }),
        ),
    ),
  );
  const stopper =
    hardest &&
    h(
      "div",
      { class: "stack tight" },
      h("h3", {}, t("The task that stopped most")),
      h("p", {}, hardest.account),
    );
  const title = h("h2", {}, t("What to teach next"));
  fill(find("#teaching"), title, h("div", { class: "columns" }, stopper, faults));
  find("#teaching").hidden = !stopper && faults.length === 0;
}
