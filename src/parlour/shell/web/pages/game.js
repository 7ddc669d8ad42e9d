/** A game's table, on a page of its own. */

import { gameId } from "../addresses.js";
import { call } from "../call.js";
import { find, h, set } from "../dom.js";
import { confetti } from "../particles.js";
import { Session, scriptOf } from "../session.js";
import { t } from "../texts.js";
import { aloudButton, button, openDialog, treat } from "../widgets.js";
import { noteOpened } from "./opened.js";

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load(url, { game = "" }) {
  // The view comes last, as its clock is counted from the moment that it arrives.
  const [{ mount }, me] = await Promise.all([scriptOf(game), call("me")]);
  return { mount, me, view: await call("see", { id: gameId(url) }) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ mount, me, view }, signal) {
  if (view.status !== "over") noteOpened(view.id);
  const session = new Session(view, { me });
  signal.addEventListener("abort", mount(find("#table"), session));
  if (view.status !== "over") awaitChapter(session, me);
}

/**
 * Makes an occasion of a chapter that this game finishes.
 * @param {Session} session
 * @param {Parlour.Me} before
 */
function awaitChapter(session, { progress }) {
  const stop = session.watch(() => {
    const { game, chapter } = session.view;
    if (!chapter || chapter.puzzle in progress) return;
    stop();
    const onward = button(t("Hooray!"), () => dialog.close(), { icon: "play", kind: "primary" });
    const dialog = openDialog(
      t("Chapter finished: {title}", { title: chapter.title }),
      set(treat(game, chapter.number), { class: "new-treat" }),
      h(
        "div",
        { class: "cluster centred" },
        h("p", {}, t("New in your parlour: {treat}", { treat: chapter.treat })),
        aloudButton(),
      ),
      onward,
      button(t("See my parlour"), "statistics/"),
    );
    onward.focus();
    confetti();
  });
}
