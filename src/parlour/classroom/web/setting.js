/** Setting a class's homework: what its work suggests, a ready-made week, or one's own list. */

import { isByLink, roomPath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { readOptions } from "../../shell/web/options.js";
import { dayOf } from "../../shell/web/pages/today.js";
import { refusing } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";
import { confirm } from "../../shell/web/widgets.js";
import { classPath, codeIn, lead, titleOf } from "./classwork.js";
import { endOfDay } from "./dates.js";
import { Draft } from "./draft.js";
import { Syllabus } from "./syllabus.js";
import { TaskList } from "./task-list.js";

const WEEK = 7 * 24 * 60 * 60 * 1000;

/** @param {URL} url */
export async function load(url) {
  const code = codeIn(url);
  const [syllabus, proposed, group] = await Promise.all([
    Syllabus.load(),
    call("propose_tasks", { code }),
    call("see_term", { code }),
  ]);
  return { syllabus, proposed, group };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ syllabus, proposed, group: { code, name, homework = [] } }, signal) {
  const [title, due] = ["#title", "#due"].map((id) => /** @type {HTMLInputElement} */ (find(id)));
  // Once a colleague has set another, the draft is out of date.
  const draft = new Draft("homework", `${code} ${homework.length}`);
  const most = Number(find("#set").dataset.most);
  const list = new TaskList(find("#tasks"), { syllabus, draft, first: proposed, most, signal });
  const next = { title: t("For this class"), about: t("From its work so far"), tasks: proposed };
  const weeks = homework.length > 0 ? [next, ...syllabus.weeks] : syllabus.weeks;

  lead("#up", classPath(code));
  fill(find("#class-name"), name);
  fill(
    find("#weeks"),
    weeks.map((week) =>
      h(
        "button",
        { type: "button", class: "choice", onclick: () => list.replace(week.tasks) },
        week.title,
        h("small", {}, week.about),
      ),
    ),
  );
  for (const own of document.querySelectorAll(".own-task")) {
    const task = () => ({ game: own.getAttribute("data-game"), ...readOptions(own) });
    const add = async () => list.append(await syllabus.named(task()));
    onTap(find(".button", own), () => refusing(find("#refusal"), add));
  }
  // A week after the last homework, unless that has passed.
  const last = new Date(`${homework.at(-1)?.day}T12:00`).getTime() || 0;
  const weekOn = new Date(last + WEEK > Date.now() ? last + WEEK : Date.now() + WEEK);
  title.value ||= t("Week {number}", { number: homework.length + 1 });
  due.value ||= dayOf(weekOn);
  due.min = dayOf(new Date());
  for (const field of [title, due]) draft.keep(field);
  onTap("#set", () =>
    refusing(find("#refusal"), async () => {
      const order = { tasks: list.tasks, title: title.value, due: endOfDay(due.value) };
      const [newer] = (await call("see_term", { code })).homework?.slice(homework.length) ?? [];
      if (newer) {
        const news = t("{title} has been set since you opened this page.", {
          title: titleOf(newer),
        });
        if (!(await confirm(t("Set this one too?"), news, t("Set the homework")))) return;
      }
      const made = await (isByLink(code)
        ? call("set_homework_by_link", { code, order })
        : call("make_room", { kind: "homework", plan: { class: code, ...order } }));
      draft.drop();
      // Homework by link has yet to be sent.
      await go(isByLink(code) ? roomPath(made.code, "class") : classPath(code), { replace: true });
    }),
  );
}
