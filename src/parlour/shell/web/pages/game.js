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
  signal.addEventListener("abort", mount(find("#table"), new Session(view, { me })));
}
