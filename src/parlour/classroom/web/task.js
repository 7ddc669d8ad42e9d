/** One task of homework, on its game's table. */

import { roomPath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, onTap } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { complain } from "../../shell/web/problem.js";
import { Session, scriptOf } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { codeIn, followOtherTabs, lead, openTask, openTasks, seeHomework } from "./classwork.js";

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load(url, { game = "" }) {
  const [{ mount }, view, homework] = await Promise.all([
    scriptOf(game),
    call("see", { id: url.searchParams.get("id") ?? "-" }),
    seeHomework(codeIn(url)),
  ]);
  return { mount, view, homework };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ mount, view, homework }, signal) {
  const { code, tasks } = homework;
  followOtherTabs(code, signal);
  lead("#up", roomPath(code));
  const session = new Session(view);
  const { task = 0, title = "" } =
    tasks.find(({ game_id, earlier }) => [game_id, ...earlier].includes(view.id)) ?? {};
  const others = openTasks(homework).filter((other) => other.task !== task);
  const next = others.find((other) => other.task > task) ?? others[0];

  async function offerWaysOn() {
    const { view } = session;
    const ended = view.status === "over";
    find("#next").hidden = !ended;
    // A board whose moves can be taken back has its own “Try again”, which costs no go.
    const isFinal = ended && !("can_undo" in view && view.can_undo);
    const mayGoAgain = isFinal && (await seeHomework(code)).tasks[task - 1]?.may_go_again;
    if (!signal.aborted) find("#again").hidden = !mayGoAgain;
  }

  fill(find("#task"), `${t("Task {task} of {all}", { task, all: tasks.length })}\n${title}`);
  fill(find("#next"), next ? t("Next task") : t("All tasks"));
  onTap("#next", () =>
    next ? openTask(code, { task: next.task, replace: true }) : go(roomPath(code)),
  );
  onTap("#again", () => openTask(code, { task, again: true, replace: true }));
  const offer = () => void offerWaysOn().catch(complain);
  session.watch(offer);
  offer();
  signal.addEventListener("abort", mount(find("#table"), session));
}
