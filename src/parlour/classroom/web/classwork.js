/** What the pages of homework and of the class have in common. */

import { address, isByLink, ROOT, roomPath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { find, onTap, set } from "../../shell/web/dom.js";
import { remember, storedAs } from "../../shell/web/memory.js";
import { go } from "../../shell/web/navigation.js";
import { saveFile } from "../../shell/web/share.js";
import { language, t } from "../../shell/web/texts.js";

/** @type {Record<Parlour.WorkView["state"], string>} */
export const STATE_ICONS = { not_begun: "play", begun: "clock", stuck: "flag", done: "check" };

/** @param {URL} url of any page of a room or a class */
export const codeIn = ({ href, searchParams }) =>
  searchParams.get("code") ?? href.slice(ROOT.length).split(/[/?#]/)[1];

/**
 * @param {string} code
 * @param {string} [page] such as `homework`
 */
export const classPath = (code, page = "") =>
  isByLink(code)
    ? `class/${page && `${page}/`}?code=${code}`
    : `classes/${code}${page && `/${page}`}`;

/** @type {(code: string, number: number) => string} */
export const pupilPath = (code, number) =>
  isByLink(code)
    ? `${classPath(code, "pupil")}&number=${number}`
    : classPath(code, `pupils/${number}`);

/** Says where a link of the page leads. @type {(selector: string, path: string) => void} */
export const lead = (selector, path) => void set(find(selector), { href: address(path) });

/**
 * @param {string} selector of a button
 * @param {string} name to save it under
 * @param {() => Promise<Blob>} make
 */
export const offerFile = (selector, name, make) =>
  onTap(selector, async () => saveFile(await make(), name));

/**
 * Work by link arrives only in this browser, so there it is enough to look on coming back to the tab.
 * @param {string} code
 * @param {number} milliseconds
 * @param {() => Promise<unknown>} refresh one that fails is made up for by the next
 * @param {AbortSignal} signal
 */
export function keepFresh(code, milliseconds, refresh, signal) {
  const look = () => document.hidden || refresh().catch(() => {});
  if (isByLink(code)) return addEventListener("focus", look, { signal });
  const timer = setInterval(look, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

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
  const operation = isByLink(code) ? "next_own_task" : "next_task";
  const { game_id, tasks } = await call(operation, { code, task, again });
  const opened = game_id && tasks.find((each) => each.game_id === game_id);
  await go(opened ? roomPath(code, `${opened.game}/task`, { id: game_id }) : roomPath(code), {
    replace,
  });
}

/** Null for the latest. @param {URL} url */
export const seriesIn = ({ searchParams }) => Number(searchParams.get("series")) || null;

/** As a pupil has it. @param {string} code */
export const seeHomework = (code) =>
  /** @type {Promise<Parlour.HomeworkView>} */ (
    call(isByLink(code) ? "see_own_homework" : "see_room", { code })
  );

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
  const follow = ({ key, newValue }) => key === storedAs(MEMBER) && newValue && go(roomPath(code));
  addEventListener("storage", follow, { signal });
}
