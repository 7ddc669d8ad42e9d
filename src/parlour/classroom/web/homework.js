/** A pupil's side of homework: the way in, and their tasks. */

import { isByLink } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { reload } from "../../shell/web/navigation.js";
import { signOut } from "../../shell/web/pages/profiles.js";
import { Problem, refusing } from "../../shell/web/problem.js";
import { spaced } from "../../shell/web/qr.js";
import { t } from "../../shell/web/texts.js";
import { changePlayer } from "../../shell/web/whose-turn.js";
import { confirm, icon } from "../../shell/web/widgets.js";
import {
  codeIn,
  followOtherTabs,
  openTask,
  openTasks,
  STATE_ICONS,
  seeHomework,
  tellOtherTabs,
  titleOf,
} from "./classwork.js";
import { dueLine, keptLine } from "./dates.js";
import { Draft } from "./draft.js";
import { isMember } from "./feed.js";

/** The status of a refusal. */
const TAKEN = 409;

/** @param {URL} url */
export const load = (url) =>
  hasLink(url)
    ? call("open_homework", { link: `/link/${url.hash || "#"}` })
    : seeHomework(codeIn(url));

/** @param {URL | Location} url */
const hasLink = ({ pathname }) => /\/link(\/[^/]*)?$/.test(pathname);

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
  if (isByLink(homework.code)) offerHandingIn(homework, signal);
  else if (isMember(homework)) offerSigningOut(homework);
  else offerJoining(homework);
  if (isMember(homework)) showTasks(homework);
  else find("#door").hidden = false;
}

/**
 * @param {Parlour.HomeworkView} homework
 * @param {AbortSignal} signal
 */
function offerHandingIn(homework, signal) {
  const { code, tasks } = homework;
  /** @type {HTMLInputElement} */
  const name = find("#name");
  // Another link, opened in the same tab, differs only after its `#`.
  addEventListener("hashchange", reload, { signal });
  // Without its link, another player does not have it.
  document.body.toggleAttribute("data-anybodys", hasLink(location));
  /** @type {(mine: boolean) => Promise<void>} */
  const giveName = async (mine) => {
    try {
      await call("give_name", { code, name: name.value, mine });
    } catch (error) {
      if (!(error instanceof Problem && error.status === TAKEN)) throw error;
      const isMine = await confirm(t("Is that you?"), error.message, t("That is me"));
      return isMine ? giveName(true) : undefined;
    }
    tellOtherTabs();
    await changePlayer(location.href);
  };
  onTap("#join", () => refusing(find("#join .error"), () => giveName(false)));
  onTap("#correct", () => refusing(find("#join .error"), () => giveName(true)));
  find("#correct").hidden = !homework.you;
  onTap("#somebody-else", () => {
    [find("#own").hidden, find("#door").hidden] = [true, false];
    name.focus();
  });
  onTap("#hand-in", async () => (await import("./by-link/links.js")).handIn(homework));
  find("#handing").hidden = tasks.every(({ state }) => state === "not_begun");
  if (openTasks(homework).length > 0) return;
  find("#hand-in").classList.add("primary", "large");
  find("#tasks").before(find("#handing"));
}

/** @param {Parlour.HomeworkView} homework */
function offerJoining({ code, status, you }) {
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
}

/** @param {Parlour.HomeworkView} homework */
function showTasks(homework) {
  const { code, tasks, you } = homework;
  const done = tasks.filter(({ state }) => state === "done").length;
  fill(
    find("#headway"),
    t("{name}: {done} of {all} done", { name: you?.name ?? "", done, all: tasks.length }),
  );
  fill(
    find("#tasks"),
    tasks.map((task) => taskLine(homework, task)),
  );
  fill(find("#next span"), tasks.some(({ game_id }) => game_id) ? t("Carry on") : t("Start"));
  find("#next").hidden = openTasks(homework).length === 0;
  onTap("#next", () => openTask(code));
  find("#own").hidden = false;
}

/** @param {Parlour.HomeworkView} homework */
function offerSigningOut({ code, class_code, personal_code }) {
  const personal = spaced(personal_code ?? "");
  fill(find("#personal-code"), personal);
  onTap("#sign-out", async () => {
    if (class_code) return signOut();
    const consequence = t("Your work is kept. To come back you need your personal key: {code}", {
      code: personal,
    });
    if (!(await confirm(t("Sign out of this device?"), consequence, t("Sign out")))) return;
    await call("sign_out", { code });
    tellOtherTabs();
    await reload();
  });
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
