/** Setting homework: a ready-made week, or a list of one's own. */

import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { go } from "../../shell/web/navigation.js";
import { refusing } from "../../shell/web/problem.js";
import { dayOf, endOfDay } from "./dates.js";
import { Draft } from "./draft.js";
import { Syllabus } from "./syllabus.js";
import { TaskList } from "./task-list.js";

const WEEK = 7 * 24 * 60 * 60 * 1000;

export const load = () => Syllabus.load();

/**
 * @param {Syllabus} syllabus
 * @param {AbortSignal} signal
 */
export function show(syllabus, signal) {
  const [name, title, due] = ["#name", "#title", "#due"].map(
    (id) => /** @type {HTMLInputElement} */ (find(id)),
  );
  const [draft, most] = [new Draft("homework"), Number(find("#set").dataset.most)];
  const first = syllabus.weeks[0].tasks;
  const list = new TaskList(find("#tasks"), { syllabus, draft, first, most, signal });

  fill(
    find("#weeks"),
    syllabus.weeks.map((week) =>
      h(
        "button",
        { type: "button", class: "choice", onclick: () => list.replace(week.tasks) },
        week.title,
        h("small", {}, week.about),
      ),
    ),
  );
  name.value ||= recall("room-name", "");
  due.value ||= dayOf(new Date(Date.now() + WEEK));
  due.min = dayOf(new Date());
  for (const field of [name, title, due]) draft.keep(field);
  onTap("#set", () =>
    refusing(find("#refusal"), async () => {
      const plan = { tasks: list.tasks, title: title.value, due: endOfDay(due.value) };
      const room = await call("make_room", {
        kind: "homework",
        name: name.value,
        plays: false,
        plan,
      });
      remember("room-name", name.value);
      draft.drop();
      await go(`rooms/${room.code}/class`);
    }),
  );
}
