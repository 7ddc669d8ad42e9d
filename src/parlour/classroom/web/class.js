/** The class at a glance, kept fresh while it is being looked at. */

import { isByLink, roomPath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, h } from "../../shell/web/dom.js";
import { complain } from "../../shell/web/problem.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { classPath, codeIn, keepFresh, lead, offerFile, seriesIn } from "./classwork.js";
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
  Promise.all([
    /** @type {Promise<Parlour.HomeworkView>} */ (
      call(isByLink(code) ? "see_homework_by_link" : "see_room", { code }, manner)
    ),
    call("see_class", { code, series }, manner),
  ]);

/** @param {URL} url */
export async function load(url) {
  const asked = { code: codeIn(url), series: seriesIn(url) };
  const { LinkTools } = isByLink(asked.code) ? await import("./by-link/tools.js") : {};
  return { asked, Tools: LinkTools ?? HomeworkTools, first: await read(asked) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ asked, Tools, first }, signal) {
  const [{ code, class_code, kind, title }, { pupils }] = first;
  const refresh = async () => update(await read(asked));
  const tools = kind === "homework" ? new Tools(first[0], refresh) : null;
  let [shown, studied, studiedAt] = ["", "", 0];

  /** @param {typeof first} latest */
  function update([room, view]) {
    tools?.show(room);
    fill(find("#kept"), keptLine(room));
    if (shown !== JSON.stringify(view)) showGrid(view, tools);
    shown = JSON.stringify(view);
    // Closing homework frees its boards as examples.
    const facts = room.status + shown;
    if (studied === facts || (!isByLink(code) && Date.now() < studiedAt + RESTUDY)) return;
    if (studied || view.pupils.some(({ work }) => work.some(({ goes }) => goes > 0))) {
      [studied, studiedAt] = [facts, Date.now()];
      call("what_to_teach", asked).then(
        (points) => showTeaching(view, points, asked.series),
        complain,
      );
    }
  }

  const name = `parlour-${(isByLink(code) && title) || code}`;
  offerFile("#xlsx", `${name}.xlsx`, () => call("results_xlsx", asked));
  offerFile("#csv", `${name}.csv`, () => call("results_csv", asked));
  if (tools && class_code) lead("#up", classPath(class_code));
  // Until work comes in, the link is all that matters.
  if (isByLink(code) && pupils.every(({ work }) => work.every(({ goes }) => goes === 0))) {
    find("#glance").before(find("#tools"));
  }
  fill(find("#key"), key());
  keepFresh(code, REFRESH, () => read(asked, { once: true }).then(update), signal);
  update(first);
}

/**
 * @param {Parlour.ClassView} view
 * @param {{manage: (pupil: Parlour.PupilView) => void} | null} tools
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
 * @param {number | null} series
 */
function showTeaching({ code, hardest }, points, series) {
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
          button(t("Show an example"), roomPath(code, `${game}/example`, { series }), {
            icon: "eye",
          }),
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
