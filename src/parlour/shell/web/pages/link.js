/** A friend's link: first their dare, and once the reader has played, both games side by side. */

import { call } from "../call.js";
import { seal, sendGame } from "../challenge.js";
import { fill, find, h } from "../dom.js";
import { enterGame, go, reload } from "../navigation.js";
import { Problem } from "../problem.js";
import { noteDailyLink } from "../share.js";
import { number, t, tn } from "../texts.js";
import { button } from "../widgets.js";

/**
 * What a game's `comparing.js` exports. A game without one shows only the scores.
 * @typedef {object} Comparing
 * @property {() => Promise<boolean>} [teach] a newcomer, before play; false if they back out
 * @property {(goes: any[]) => {sides: Side[], below?: HTMLElement}} [draw]
 */
/** @typedef {{picture: HTMLElement, figures: [string, number][]}} Side */

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load({ hash }, { game = "" }) {
  const link = `/link/${hash || "#"}`;
  const challenge = await call("see_challenge", { link, seal: seal() }).catch(refusal);
  if (challenge instanceof Problem) return challenge;
  if (challenge.game !== game) await go(`${challenge.game}/link/${hash}`, { replace: true });
  const comparison = challenge.played ? await call("compare_goes", { link }) : null;
  return { token: hash.slice(1), challenge, comparison };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export async function show(loaded, signal) {
  // Another link, opened in the same tab, differs only after its `#`.
  addEventListener("hashchange", reload, { signal });
  const card = find("#challenge");
  if (loaded instanceof Problem) {
    const home = button(t("Back to the parlour"), "./", { kind: "primary" });
    return fill(card, h("h1", {}, t("Oh dear")), h("p", {}, loaded.message), home);
  }
  const { token, challenge, comparison } = loaded;
  /** @type {Comparing} */
  const own = "compares" in card.dataset ? await scriptOf(challenge.game) : {};
  if (comparison) return showGoes(card, own, challenge, comparison);

  async function play() {
    if (own.teach && !(await own.teach())) return;
    const view = await call("accept_challenge", { link: token });
    if (view.day) noteDailyLink(view, token);
    await enterGame(view);
  }
  const look = async () =>
    showGoes(card, own, challenge, await call("compare_goes", { link: token, seal: seal() }));
  const { words, daily, ended, set_by_me, game } = challenge;
  const answered = ended && set_by_me;
  const logo = new URL(`../../../${game}/web/logo.svg`, import.meta.url);
  fill(
    card,
    h("img", { src: logo, alt: "", width: 96, height: 96 }),
    h("h1", {}, words),
    daily && h("p", {}, t("It is a daily puzzle, so you play that day’s puzzle first.")),
    ended && !answered && h("p", { class: "muted" }, t("Afterwards you can compare your games.")),
    h(
      "div",
      { class: "cluster" },
      answered && button(t("See their game"), look, { icon: "eye", kind: "primary large" }),
      button(t("Play"), play, { icon: "play", kind: answered ? "" : "primary large" }),
    ),
  );
}

/** It is shown on this page, so that the whole link can be opened next. @param {unknown} error */
function refusal(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/** @param {string} game */
const scriptOf = (game) => import(`../../../${game}/web/comparing.js`);

/**
 * @param {HTMLElement} card
 * @param {Comparing} own
 * @param {Parlour.ChallengeView} challenge
 * @param {Parlour.Comparison} comparison
 */
function showGoes(card, own, { game }, { goes, verdict, answer }) {
  const drawn = own.draw?.(goes);
  const sides = goes.map(({ name, view }, i) => {
    const { picture, figures = [] } = drawn?.sides[i] ?? {};
    const lines = figures.map(([label, value]) =>
      h("div", {}, h("dt", {}, label), h("dd", {}, number(value))),
    );
    const score = tn("{n} point", "{n} points", view.score);
    return h(
      "section",
      {},
      h("h2", {}, h("bdi", {}, name ?? t("You"))),
      h("p", {}, view.hinted ? `${score}, ${t("with help")}` : score),
      lines.length > 0 && h("dl", {}, lines),
      picture,
    );
  });
  const back = { icon: "share", kind: "primary" };
  fill(
    card,
    h("h1", {}, verdict ?? t("A challenge")),
    h("div", { class: "side-by-side" }, sides),
    drawn?.below,
    h(
      "div",
      { class: "cluster" },
      answer && button(t("Send yours back"), () => sendGame(answer), back),
      button(t("Play more"), `${game}/`, { kind: answer ? "" : "primary" }),
    ),
  );
}
