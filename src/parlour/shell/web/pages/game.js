/** A game's table, on a page of its own. */

import { gameId } from "../addresses.js";
import { call } from "../call.js";
import { find } from "../dom.js";
import { Session, scriptOf } from "../session.js";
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
  if (view.status !== "over") awaitChapter(session, me, signal);
}

/**
 * Makes an occasion of a chapter that this game finishes.
 * @param {Session} session
 * @param {Parlour.Me} before
 * @param {AbortSignal} signal
 */
function awaitChapter(session, { progress }, signal) {
  let [seen, isCelebrated] = [session.view.turn, false];
  session.watch(async () => {
    const { status, turn, game } = session.view;
    if (status !== "over" || turn === seen || isCelebrated) return;
    seen = turn;
    const shelves = await call("see_parlour", {}, { once: true }).catch(() => []);
    const finished = shelves
      .find((shelf) => shelf.game === game)
      ?.chapters.find(({ finished, needs }) => finished && needs.some((name) => !progress[name]));
    if (!finished) return;
    isCelebrated = true;
    const { celebrateChapter } = await import("./parlour.js");
    if (!signal.aborted) celebrateChapter(game, finished);
  });
}
