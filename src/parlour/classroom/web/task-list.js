/** The tasks that a teacher has chosen, with ways to add, try and remove them, and to undo that. */

import { fill, h, set } from "../../shell/web/dom.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { Picker } from "./picker.js";
import { keyOf } from "./syllabus.js";
import { Trial } from "./trial.js";

/** @typedef {Parlour.NamedTask & {why?: string}} Chosen */

const MOST_UNDONE = 30;

export class TaskList {
  /** The present list last, after those that Undo brings back. @type {Chosen[][]} */
  #lists;
  #count = h("legend", { id: "count" });
  #lines = h("ol", { class: "chosen-tasks plain-list" });
  #add = button(t("Add tasks"), () => this.#pick(), { icon: "plus" });
  #undo = button(t("Undo"), () => this.#takeBack(), { icon: "undo" });
  /** At the foot of the picker. */
  #tally = h("b", { role: "status" });
  #options;
  #picker;
  #trial;

  /**
   * @param {HTMLElement} root an empty `fieldset`
   * @param {object} options
   * @param {import("./syllabus.js").Syllabus} options.syllabus
   * @param {import("./draft.js").Draft} options.draft keeps the list until it is dropped
   * @param {Chosen[]} options.first the list, unless the draft has one
   * @param {number} options.most tasks
   * @param {AbortSignal} options.signal of the screen
   */
  constructor(root, options) {
    const { syllabus, draft, first, signal } = options;
    this.#options = options;
    this.#lists = draft.read("tasks") ?? [first];
    this.#trial = new Trial(signal);
    const games = syllabus.games.map(({ title, ladder, levels }) => ({
      title,
      groups: [...ladder, ...levels],
    }));
    this.#picker = new Picker(syllabus, games, (listed) => this.#offer(listed));
    fill(root, this.#count, this.#lines, h("div", { class: "cluster" }, this.#add, this.#undo));
    this.#show();
  }

  /** As `make_room` takes them. */
  get tasks() {
    return this.#chosen.map(({ task }) => task);
  }

  /** Undo brings back what there was. @param {Chosen[]} chosen */
  replace(chosen) {
    this.#keep([...this.#lists, chosen].slice(-MOST_UNDONE));
  }

  /** @param {Chosen} chosen */
  append(chosen) {
    this.replace([...this.#chosen, chosen]);
  }

  get #chosen() {
    return this.#lists[this.#lists.length - 1];
  }

  /** @param {Chosen[][]} lists */
  #keep(lists) {
    this.#lists = lists;
    this.#options.draft.write("tasks", lists);
    this.#show();
  }

  #takeBack() {
    this.#keep(this.#lists.slice(0, -1));
    if (this.#undo.hidden) this.#add.focus();
  }

  #show() {
    const count = tn("{n} task", "{n} tasks", this.#chosen.length);
    fill(this.#count, count);
    fill(this.#tally, count);
    fill(
      this.#lines,
      this.#chosen.map((chosen, index) => this.#line(chosen, index)),
    );
    this.#undo.hidden = this.#lists.length === 1;
  }

  /**
   * @param {Chosen} chosen
   * @param {number} index
   */
  #line({ task, title, why }, index) {
    const { syllabus } = this.#options;
    const name = syllabus.titleOf(task) ?? title;
    const remove = () => {
      this.replace(this.#chosen.filter((_, other) => other !== index));
      this.#undo.focus();
    };
    return h(
      "li",
      {},
      set(syllabus.previewOf(task), { "aria-hidden": true }),
      h("p", {}, h("b", {}, name), why && h("small", { class: "muted" }, why)),
      h(
        "div",
        { role: "group", "aria-label": name },
        button(t("Try it"), () => this.#trial.begin(task), { icon: "play", kind: "quiet square" }),
        button(t("Remove"), remove, { icon: "bin", kind: "quiet square" }),
      ),
    );
  }

  #pick() {
    const done = button(t("Done"), () => this.#picker.close(), { icon: "check", kind: "primary" });
    this.#picker.open(t("Add tasks"), h("div", { class: "picker-foot" }, this.#tally, done));
  }

  /** The controls of a task in the picker. @param {Parlour.NamedTask} listed */
  #offer({ task, title }) {
    const { most } = this.#options;
    const badge = h("span", { class: "badge" });
    const mark = () => {
      const times = this.tasks.filter((other) => keyOf(other) === keyOf(task)).length;
      fill(badge, times > 1 ? t("Added × {times}", { times }) : t("Added")).hidden = times === 0;
    };
    const add = () => {
      if (this.#chosen.length < most) this.append({ task, title });
      else fill(this.#tally, t("Homework has from 1 to {most} tasks.", { most }));
      mark();
    };
    const tryIt = () => this.#trial.begin(task, () => this.#pick());
    mark();
    return [
      badge,
      button(t("Add"), add),
      button(t("Try it"), tryIt, { icon: "play", kind: "square" }),
    ];
  }
}
