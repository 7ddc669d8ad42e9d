/** Lists of past games. Each game's `words.js` says how its games are described. */

import { address, gamePath, replayPath, roomPath } from "../addresses.js";
import { call } from "../call.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { date, t, tn } from "../texts.js";
import { button, confirm, icon, stars } from "../widgets.js";
import { dailyName } from "./today.js";

/** Only its own game knows the shape of a summary. @typedef {Omit<Parlour.HistoryLine, "summary"> & {summary: any}} Played */

/**
 * @typedef {object} Words what a game's `words.js` exports
 * @property {(played: Played) => string[]} describe
 * @property {(played: Played) => number | null} puzzleStars null for a game that is played for points
 * @property {(statistics: any, me: Parlour.Me) => Section[]} statistics
 */

/**
 * @typedef {object} Section
 * @property {string} [title]
 * @property {[string, string | number][]} figures
 * @property {HTMLElement | false} [chart]
 */

/**
 * @param {string} game
 * @returns {Promise<Words>}
 */
export const wordsOf = (game) => import(`../../../${game}/web/words.js`);

/** @param {Played} played */
export async function historyLine(played) {
  const { game, over, day, hinted, score, seats, started_at } = played;
  const words = await wordsOf(game);
  const about = day ? [dailyName(day)] : words.describe(played);
  const when = date(new Date(started_at * 1000), { dateStyle: "medium", timeStyle: "short" });
  const logo = new URL(`../../../${game}/web/logo.svg`, import.meta.url);
  const title = document.querySelector(`section[data-game="${game}"] h2`)?.textContent?.trim();
  const earned = words.puzzleStars(played);
  const result =
    earned === null ? seats === 1 && tn("{n} point", "{n} points", score) : stars(earned);
  const link = h(
    "a",
    {
      class: "played-game",
      href: address(played.room && !over ? roomPath(played.room) : gamePath(played)),
    },
    h("img", { src: logo, alt: title ?? "", width: 40, height: 40 }),
    h(
      "span",
      {},
      h("b", {}, [...about, ...(hinted ? [t("with help")] : [])].join(" · ")),
      h("small", { class: "muted" }, when),
    ),
    over ? h("span", {}, result) : h("span", { class: "badge" }, t("Continue")),
    !over && played.room && icon("forward"),
  );
  const looks = { icon: "flag", kind: "quiet square" };
  // A room's game is ended in its room.
  const end = !over && !played.room && button(t("End this game"), () => endGame(played), looks);
  const replay = over && button(t("Replay"), replayPath(played), { ...looks, icon: "eye" });
  return h("li", { class: "history-line" }, link, end, replay);
}

/** Stop a game for good, and show how it stands. @param {Played} played */
async function endGame({ id }) {
  const consequence = t("It keeps its score, and cannot be continued.");
  if (!(await confirm(t("End this game?"), consequence, t("End it")))) return;
  const view = await call("see", { id });
  if (view.status !== "over") await call("move", { id, turn: view.turn, action: { stop: true } });
  await go(gamePath(view));
}
