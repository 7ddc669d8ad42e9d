/** A dialog in which tasks are picked by chapter, with a preview of each. */

import { fill, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { openDialog } from "../../shell/web/widgets.js";

export class Picker {
  #select;
  #about = h("p", { class: "muted" });
  #tasks = h("ul", { class: "task-cards plain-list" });
  /** @type {Parlour.ListedGroup[]} */
  #groups;

  /**
   * @param {import("./syllabus.js").Syllabus} syllabus
   * @param {{title: string, groups: Parlour.ListedGroup[]}[]} games what is on offer
   * @param {(listed: Parlour.ListedTask) => Node[]} controls those under a task's preview
   */
  constructor(syllabus, games, controls) {
    this.syllabus = syllabus;
    this.controls = controls;
    this.#groups = games.flatMap(({ groups }) => groups);
    this.#select = h(
      "select",
      { class: "input", onchange: () => this.#show() },
      games.map(({ title, groups }) =>
        h(
          "optgroup",
          { label: title },
          groups.map((group) => h("option", {}, group.title)),
        ),
      ),
    );
  }

  /**
   * At the chapter where it was left.
   * @param {string} title
   * @param {Node} [foot]
   */
  open(title, foot) {
    this.#show();
    const chapter = h("label", { class: "field" }, h("span", {}, t("Chapter")), this.#select);
    this.dialog = openDialog(title, chapter, this.#about, this.#tasks, foot);
    this.dialog.classList.add("picker");
    this.#select.focus();
  }

  close() {
    this.dialog?.close();
  }

  #show() {
    const { about, tasks } = this.#groups[this.#select.selectedIndex];
    fill(this.#about, about);
    fill(
      this.#tasks,
      tasks.map((listed) =>
        h(
          "li",
          {},
          this.syllabus.previewOf(listed.task),
          h("b", {}, listed.label),
          h("div", { role: "group", "aria-label": listed.label }, this.controls(listed)),
        ),
      ),
    );
  }
}
