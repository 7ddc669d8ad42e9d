/** For the projector: one pupil's slip, before and after, with no name. */

import { call } from "../shell/call.js";
import { fill, find, onTap } from "../shell/dom.js";
import { Problem } from "../shell/problem.js";
import { Session, tableOf } from "../shell/session.js";
import { t } from "../shell/texts.js";
import { codeIn } from "./classwork.js";

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load(url, { game = "" }) {
  /** @type {Parlour.TeachingPoint[]} */
  const points = await call("what_to_teach", {
    code: codeIn(url),
    series: url.searchParams.get("series"),
  });
  const { example } = points.find((point) => point.game === game) ?? {};
  if (!example) throw new Problem(t("There is no example to show just now."), 404);
  return { example, ...(await tableOf(game)) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ example, mount }, signal) {
  const session = new Session(example.before, { replaying: true });
  function label() {
    const moved = session.view === example.after;
    fill(find("#question"), moved ? t("What went wrong?") : t("What would you play here?"));
    fill(find("#turn"), moved ? t("Take it back") : t("Show the move"));
  }
  onTap("#turn", () =>
    session.accept(session.view === example.after ? example.before : example.after),
  );
  session.watch(label);
  label();
  signal.addEventListener("abort", mount(find("#table"), session));
}
