/** What the pages of homework and of the class have in common. */

import { ROOT } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { remember, storedAs } from "../../shell/web/memory.js";
import { go } from "../../shell/web/navigation.js";
import { language, t } from "../../shell/web/texts.js";

/** @type {Record<Parlour.WorkView["state"], string>} */
export const STATE_ICONS = { not_begun: "play", begun: "clock", stuck: "flag", done: "check" };

/** @param {URL} url of any page of a room or a class */
export const codeIn = ({ href }) => href.slice(ROOT.length).split(/[/?#]/)[1];

/** @param {{title: string}} homework */
export const titleOf = ({ title }) => title || t("Homework");

const collator = new Intl.Collator(language, { numeric: true });

/** @type {(a: {name: string}, b: {name: string}) => number} */
export const byName = (a, b) => collator.compare(a.name, b.name);

/**
 * Those that the pupil can go on with, or begin.
 * @param {Parlour.HomeworkView} homework
 */
export const openTasks = ({ status, tasks }) =>
  tasks.filter(({ over, game_id }) => !over && (game_id || status === "playing"));

/**
 * @param {string} code
 * @param {{task?: number, again?: boolean, replace?: boolean}} [choice] by default the unfinished or
 *   next task
 */
export async function openTask(code, { task, again, replace } = {}) {
  /** @type {Parlour.HomeworkView} */
  const { game_id, tasks } = await call("next_task", { code, task, again });
  const opened = game_id && tasks.find((each) => each.game_id === game_id);
  await go(opened ? `rooms/${code}/${opened.game}/task?id=${game_id}` : `rooms/${code}`, {
    replace,
  });
}

/** Null for the latest. @param {URL} url */
export const seriesIn = ({ searchParams }) => Number(searchParams.get("series")) || null;

/**
 * @param {string} code
 * @param {{once?: boolean}} [manner]
 */
export const seeHomework = (code, manner) =>
  /** @type {Promise<Parlour.HomeworkView>} */ (call("see_room", { code }, manner));

/** Changes whenever another pupil takes over a homework in this browser. */
const MEMBER = "rooms.member";

export function tellOtherTabs() {
  remember(MEMBER, Math.random());
  remember(MEMBER, null);
}

/**
 * Or this tab would show the last pupil's key, and work for the next.
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function followOtherTabs(code, signal) {
  /** @param {StorageEvent} event */
  const follow = ({ key, newValue }) => key === storedAs(MEMBER) && newValue && go(`rooms/${code}`);
  addEventListener("storage", follow, { signal });
}
