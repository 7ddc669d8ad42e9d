/**
 * The tasks that there are to pick from. A page that shows them has each game's `preview.js` among
 * its imports, its `preview.css` among its styles, and its `_art.html`.
 */

import { call } from "../../shell/web/call.js";
import { h } from "../../shell/web/dom.js";

/** A `game`, and beside it that game's options. @typedef {Parlour.NamedTask["task"]} Task */

/** @param {Task} task */
export const keyOf = (task) => JSON.stringify(Object.entries(task).sort());

export class Syllabus {
  /** @type {Map<string, Parlour.ListedTask>} */
  #listed;
  #scripts;

  static async load() {
    const view = await call("see_syllabus");
    const scripts = view.games.map(async ({ game }) => [
      game,
      await import(`../../${game}/web/preview.js`),
    ]);
    return new Syllabus(view, Object.fromEntries(await Promise.all(scripts)));
  }

  /**
   * @param {Parlour.SyllabusView} view
   * @param {Record<string, {preview: (task: unknown) => Element, titleOf: (task: Task) => Promise<string>}>} scripts by game
   */
  constructor({ games, weeks }, scripts) {
    this.games = games;
    this.weeks = weeks;
    this.#scripts = scripts;
    const groups = games.flatMap(({ ladder, levels }) => [...ladder, ...levels]);
    const tasks = groups.flatMap((group) => group.tasks);
    this.#listed = new Map(tasks.map((listed) => [keyOf(listed.task), listed]));
  }

  /** In the page's language. @param {Task} task */
  titleOf(task) {
    return this.#listed.get(keyOf(task))?.title;
  }

  /** One that a teacher has made, in a game's `_own_task.html`. @param {Task} task */
  async named(task) {
    return { task, title: await this.#scripts[String(task.game)].titleOf(task) };
  }

  /** It is blank for a task that is not listed. @param {Task} task */
  previewOf(task) {
    const listed = this.#listed.get(keyOf(task));
    const picture = listed && this.#scripts[String(task.game)].preview(listed.preview);
    return h("span", { class: "task-preview" }, picture);
  }
}
