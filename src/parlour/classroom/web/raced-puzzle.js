/** A puzzle of a game's ladder, picked for a race in place of that game's options. */

import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { complain } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { Picker } from "./picker.js";
import { Syllabus } from "./syllabus.js";

/**
 * @param {Element} plan
 * @returns {import("./syllabus.js").Task | null}
 */
export function puzzleOf(plan) {
  /** @type {HTMLInputElement | null} */
  const field = plan.querySelector(".raced-puzzle input");
  return JSON.parse(field?.value || "null");
}

/**
 * The choice is held in a hidden field, so that it is kept with the form's others.
 * @param {HTMLElement} plan a form with a `.raced-puzzle`
 */
export function offerPuzzles(plan) {
  /** @type {HTMLInputElement} */
  const field = find(".raced-puzzle input", plan);
  const [opener, shown] = [find(".raced-puzzle > button", plan), find(".chosen-tasks", plan)];
  /** Made when it is first needed, as most races are of no puzzle. @type {Picker | undefined} */
  let picker;

  async function prepare() {
    if (picker) return picker;
    const syllabus = await Syllabus.load();
    const own = syllabus.games.filter(({ game }) => game === plan.dataset.game);
    const games = own.map(({ title, ladder }) => ({ title, groups: ladder }));
    picker = new Picker(syllabus, games, ({ task }) => [button(t("Choose"), () => choose(task))]);
    return picker;
  }

  /** @param {import("./syllabus.js").Task | null} task */
  function choose(task) {
    field.value = task ? JSON.stringify(task) : "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    picker?.close();
    opener.focus();
    return show();
  }

  async function show() {
    const task = puzzleOf(plan);
    shown.hidden = !task;
    if (!task) return;
    const { syllabus } = await prepare();
    const remove = button(t("Remove"), () => choose(null), { icon: "bin", kind: "quiet square" });
    const name = h("p", {}, h("b", {}, syllabus.titleOf(task)));
    fill(shown, h("li", {}, syllabus.previewOf(task), name, remove));
  }

  onTap(opener, async () => (await prepare()).open(t("Choose a puzzle")));
  show().catch(complain);
}
