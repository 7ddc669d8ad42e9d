/** What the pages of homework and of the class have in common. */

import { ROOT } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { go } from "../../shell/web/navigation.js";
import { t } from "../../shell/web/texts.js";

/** @type {Record<Parlour.WorkView["state"], string>} */
export const STATE_ICONS = { not_begun: "play", begun: "clock", stuck: "flag", done: "check" };

/** @param {URL} url of any page of a room */
export const codeIn = ({ href }) => href.slice(ROOT.length).split(/[/?#]/)[1];

/** @param {Parlour.HomeworkView} homework */
export const titleOf = ({ title }) => title || t("Homework");

/** In two halves, to be copied by hand. @param {string | null} code */
export const spaced = (code) => code && `${code.slice(0, 4)} ${code.slice(4)}`;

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
