/** One task of homework, on its game's table. */

import { call } from "../shell/call.js";
import { fill, find, onTap } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { Session, tableOf } from "../shell/session.js";
import { t } from "../shell/texts.js";
import { codeIn, openTask, openTasks } from "./classwork.js";

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load(url, { game = "" }) {
  const [{ mount }, view, room] = await Promise.all([
    tableOf(game),
    call("see", { id: url.searchParams.get("id") ?? "-" }),
    call("see_room", { code: codeIn(url) }),
  ]);
  return { mount, view, homework: /** @type {Parlour.HomeworkView} */ (room) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ mount, view, homework }, signal) {
  const { code, tasks } = homework;
  const session = new Session(view);
  const { task = 0, title = "" } = tasks.find(({ game_id }) => game_id === view.id) ?? {};
  const others = openTasks(homework).filter((other) => other.task !== task);
  const next = others.find((other) => other.task > task) ?? others[0];
  const offerNext = () => {
    find("#next").hidden = session.view.status !== "over";
  };
  fill(find("#task"), `${t("Task {task} of {all}", { task, all: tasks.length })}\n${title}`);
  fill(find("#next"), next ? t("Next task") : t("All tasks"));
  onTap("#next", () =>
    next ? openTask(code, { task: next.task, replace: true }) : go(`rooms/${code}`),
  );
  session.watch(offerNext);
  offerNext();
  signal.addEventListener("abort", mount(find("#table"), session));
}
