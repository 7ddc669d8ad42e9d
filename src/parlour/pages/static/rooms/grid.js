/** The table of pupils by tasks. */

import { address, replayPath } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { language, t, tc, tn } from "../shell/texts.js";
import { icon } from "../shell/widgets.js";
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
        pupil.work.map((work, index) => h("td", {}, cell(work, tasks[index].game))),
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
 * @param {Parlour.WorkView} work
 * @param {string} game
 */
function cell({ state, game_id: id, tries, hints, late }, game) {
  if (!id) return h("span", { role: "img", "aria-label": STATES[state].label }, "·");
  const label = [
    late ? tc("a task", "done late") : STATES[state].label,
    tn("{n} try", "{n} tries", tries),
    tn("{n} hint", "{n} hints", hints),
  ].join(", ");
  const href = address(replayPath({ id, game }));
  return h(
    "a",
    { href, "data-state": state, "data-place": id, "aria-label": label, title: label },
    h("span", {}, icon(STATES[state].icon), tries),
    hints > 0 && h("small", {}, icon("hint"), hints),
    late && h("small", {}, t("late")),
  );
}
