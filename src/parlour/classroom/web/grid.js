/** The table of pupils by tasks. */

import { address, replayPath } from "../../shell/web/addresses.js";
import { h } from "../../shell/web/dom.js";
import { t, tc, tn } from "../../shell/web/texts.js";
import { button, icon, openDialog } from "../../shell/web/widgets.js";
import { byName, STATE_ICONS } from "./classwork.js";
import { nameOf } from "./words.js";

/**
 * @param {Parlour.ClassView} view
 * @param {((pupil: Parlour.PupilView) => void) | null} manage
 */
export function grid({ tasks, pupils, series }, manage) {
  const headings = tasks.map(({ task, title }) =>
    h("th", { scope: "col" }, task, h("small", {}, title)),
  );
  const rows = [...pupils].sort(byName).map((pupil) => {
    const name = h("bdi", {}, nameOf(pupil));
    const opens = manage && {
      type: "button",
      "data-place": pupil.number,
      onclick: () => manage(pupil),
    };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, opens ? h("button", opens, name) : name),
      pupil.work.map((work, index) => h("td", {}, cell(pupil, work, tasks[index], series))),
      h("td", {}, `${pupil.done}/${tasks.length}`),
    );
  });
  const [first, last] = [t("Name"), t("Done")].map((text) => h("th", { scope: "col" }, text));
  return h("table", {}, h("thead", {}, h("tr", {}, first, headings, last)), h("tbody", {}, rows));
}

/** What the cells' colours and icons mean. */
export const key = () => [
  badge("done", tc("a task", "done")),
  badge("begun", tc("a task", "begun")),
  badge("stuck", tc("a task", "stuck")),
];

/** @type {(state: Parlour.WorkView["state"], label: string) => HTMLElement} */
const badge = (state, label) =>
  h("li", { class: "badge", "data-state": state }, icon(STATE_ICONS[state]), label);

/**
 * A link to the replay; or after several goes, a button that lists theirs.
 * @param {Parlour.PupilView} pupil
 * @param {Parlour.WorkView} work
 * @param {Parlour.TaskView} task
 * @param {number} series
 */
function cell(pupil, work, { game, title }, series) {
  const { state, game_id: id, earlier, tries, hints, helped, late } = work;
  const label = work.account.join(", ");
  if (!id || state === "not_begun") return h("span", { role: "img", "aria-label": label }, "·");
  const goes = [...earlier, id].map((each) => replayPath({ id: each, game }, series));
  const looks = { "data-state": state, "data-place": id, "aria-label": label, title: label };
  const content = [
    h("span", {}, icon(STATE_ICONS[state]), tries),
    helped && h("small", {}, icon("hint"), hints || t("helped")),
    work.goes > 1 && h("small", {}, tn("{n} go", "{n} goes", work.goes)),
    late && h("small", {}, t("late")),
  ];
  if (earlier.length === 0) return h("a", { ...looks, href: address(goes[0]) }, content);
  const replays = goes.map((path, index) =>
    button(t("Replay go {number}", { number: index + 1 }), path, { icon: "play" }),
  );
  const onclick = () => openDialog(nameOf(pupil), h("p", {}, `${title}: ${label}`), replays);
  return h("button", { ...looks, type: "button", "aria-haspopup": "dialog", onclick }, content);
}
