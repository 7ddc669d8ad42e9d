/** A pupil's side of homework: the way in, and their tasks. */

import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { reload } from "../../shell/web/navigation.js";
import { signOut } from "../../shell/web/pages/profiles.js";
import { refusing } from "../../shell/web/problem.js";
import { spaced } from "../../shell/web/qr.js";
import { t } from "../../shell/web/texts.js";
import { confirm, icon } from "../../shell/web/widgets.js";
import {
  codeIn,
  followOtherTabs,
  openTask,
  openTasks,
  STATE_ICONS,
  tellOtherTabs,
  titleOf,
} from "./classwork.js";
import { dueLine, keptLine } from "./dates.js";
import { Draft } from "./draft.js";
import { isMember } from "./feed.js";

/** @param {URL} url */
export const load = (url) => call("see_room", { code: codeIn(url) });

/**
 * @param {Parlour.HomeworkView} homework
 * @param {AbortSignal} signal
 */
export function show(homework, signal) {
  followOtherTabs(homework.code, signal);
  fill(find("#title"), titleOf(homework));
  fill(find("#due"), dueLine(homework));
  fill(find("#kept"), keptLine(homework));
  if (homework.you?.role === "removed") {
    const removed = t("The host has removed {name} from this room.", { name: homework.you.name });
    fill(find("#removed"), removed).hidden = false;
  }
  if (isMember(homework)) showTasks(homework);
  else showDoor(homework);
}

/** @param {Parlour.HomeworkView} homework */
function showDoor({ code, status, you }) {
  const draft = new Draft("name", code);
  draft.keep(find("#name"));
  /** @type {(form: string, operation: string, argument: string) => void} */
  const enter = (form, operation, argument) =>
    onTap(form, () =>
      refusing(find(`${form} .error`), async () => {
        const { value } = /** @type {HTMLInputElement} */ (find(`${form} input`));
        await call(operation, { code, [argument]: value });
        draft.drop();
        tellOtherTabs();
        await reload();
      }),
    );
  enter("#join", "join_room", "name");
  enter("#resume", "resume_homework", "personal_code");
  find("#join").hidden = status === "over" && !you;
  find("#door").hidden = false;
}

/** @param {Parlour.HomeworkView} homework */
function showTasks(homework) {
  const { code, tasks, you } = homework;
  const done = tasks.filter(({ state }) => state === "done").length;
  const personal = spaced(homework.personal_code ?? "");
  fill(
    find("#headway"),
    t("{name}: {done} of {all} done", { name: you?.name ?? "", done, all: tasks.length }),
  );
  fill(
    find("#tasks"),
    tasks.map((task) => taskLine(homework, task)),
  );
  fill(find("#personal-code"), personal);
  fill(find("#next span"), tasks.some(({ game_id }) => game_id) ? t("Carry on") : t("Start"));
  find("#next").hidden = openTasks(homework).length === 0;
  onTap("#next", () => openTask(code));
  onTap("#sign-out", async () => {
    if (homework.class_code) return signOut();
    const consequence = t("Your work is kept. To come back you need your personal key: {code}", {
      code: personal,
    });
    if (!(await confirm(t("Sign out of this device?"), consequence, t("Sign out")))) return;
    await call("sign_out", { code });
    tellOtherTabs();
    await reload();
  });
  find("#own").hidden = false;
}

/**
 * @param {Parlour.HomeworkView} homework
 * @param {Parlour.OwnTaskView} task
 */
function taskLine({ code, status }, { task, title, state, label, game_id }) {
  const opens = { type: "button", "data-state": state, onclick: () => openTask(code, { task }) };
  return h(
    "li",
    {},
    h(
      "button",
      { ...opens, disabled: status === "over" && !game_id },
      icon(STATE_ICONS[state]),
      h("b", {}, `${task}. ${title}`),
      h("small", {}, label),
    ),
  );
}
