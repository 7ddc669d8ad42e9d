/** The table of pupils by tasks. */

import { address, replayPath } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { language, t, tc, tn } from "../shell/texts.js";
import { button, icon, openDialog } from "../shell/widgets.js";
import { STATES } from "./classwork.js";
import { nameOf } from "./words.js";

const byName = new Intl.Collator(language, { numeric: true });

/**
 * @param {Parlour.ClassView} view
 * @param {((pupil: Parlour.PupilView) => void) | null} manage
 */
export function grid({ tasks, pupils }, manage) {
  const headings = tasks.map(({ task, title }) =>
    h("th", { scope: "col" }, task, h("small", {}, title)),
  );
  const rows = [...pupils]
    .sort((a, b) => byName.compare(a.name, b.name))
    .map((pupil) => {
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
        pupil.work.map((work, index) => h("td", {}, cell(pupil, work, tasks[index]))),
        h("td", {}, `${pupil.done}/${tasks.length}`),
      );
    });
  const [first, last] = [t("Name"), t("Done")].map((text) => h("th", { scope: "col" }, text));
  return h("table", {}, h("thead", {}, h("tr", {}, first, headings, last)), h("tbody", {}, rows));
}

/** What the cells' colours and icons mean. */
export const key = () =>
  /** @type {const} */ (["done", "begun", "stuck"]).map((state) =>
    h("li", { class: "badge", "data-state": state }, icon(STATES[state].icon), STATES[state].label),
  );

/**
 * A link to the replay; or after several goes, a button that lists theirs.
 * @param {Parlour.PupilView} pupil
 * @param {Parlour.WorkView} work
 * @param {Parlour.TaskView} task
 */
function cell(pupil, { state, game_id: id, earlier, tries, hints, late }, { game, title }) {
  if (!id) return h("span", { role: "img", "aria-label": STATES[state].label }, "·");
  const goes = [...earlier, id].map((each) => replayPath({ id: each, game }));
  const go = earlier.length > 0 && t("go {number}", { number: goes.length });
  const label = [
    late ? tc("a task", "done late") : STATES[state].label,
    go,
    tn("{n} try", "{n} tries", tries),
    tn("{n} hint", "{n} hints", hints),
  ]
    .filter(Boolean)
    .join(", ");
  const looks = { "data-state": state, "data-place": id, "aria-label": label, title: label };
  const content = [
    h("span", {}, icon(STATES[state].icon), tries),
    hints > 0 && h("small", {}, icon("hint"), hints),
    go && h("small", {}, go),
    late && h("small", {}, t("late")),
  ];
  if (!go) return h("a", { ...looks, href: address(goes[0]) }, content);
  const replays = goes.map((path, index) =>
    button(t("Replay go {number}", { number: index + 1 }), path, { icon: "play" }),
  );
  const onclick = () => openDialog(nameOf(pupil), h("p", {}, title), replays);
  return h("button", { ...looks, type: "button", "aria-haspopup": "dialog", onclick }, content);
}
