/** For the projector: one pupil's slip, with no name: before, after, and what went wrong. */

import { roomPath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, onTap } from "../../shell/web/dom.js";
import { Problem } from "../../shell/web/problem.js";
import { Session, scriptOf } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { codeIn, lead, seriesIn } from "./classwork.js";

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load(url, { game = "" }) {
  const [code, series] = [codeIn(url), seriesIn(url)];
  const points = await call("what_to_teach", { code, series });
  const { example } = points.find((point) => point.game === game) ?? {};
  if (!example) throw new Problem(t("There is no example to show just now."), 404);
  return { example, up: roomPath(code, "class", { series }), ...(await scriptOf(game)) };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ example, up, mount }, signal) {
  lead("#up", up);
  const session = new Session(example.before, { replaying: true });
  const asked = t("What went wrong?");
  const steps = [
    { view: example.before, question: t("What would you play here?"), on: t("Show the move") },
    { view: example.after, question: asked, on: t("Show the answer") },
    { view: example.after, question: asked, on: t("Take it back"), answer: example.answer },
  ];
  let step = -1;
  function stepOn() {
    step = (step + 1) % steps.length;
    const { view, question, on, answer } = steps[step];
    fill(find("#question"), question);
    fill(find("#turn"), on);
    fill(find("#answer"), answer);
    if (view !== session.view) session.accept(view);
  }
  onTap("#turn", stepOn);
  stepOn();
  signal.addEventListener("abort", mount(find("#table"), session));
}
