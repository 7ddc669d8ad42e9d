/** The home page. It can be used at once, and what is the player's own follows. */

import { gamePath } from "../addresses.js";
import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { enterGame, go, reload } from "../navigation.js";
import { t, tn } from "../texts.js";
import { icon } from "../widgets.js";
import { historyLine, wordsOf } from "./history.js";
import { latestFirst } from "./opened.js";
import { onNewDay, today } from "./today.js";

const UNFINISHED_SHOWN = 3;

/**
 * What a game's `home.js` exports.
 * @typedef {object} GameHome
 * @property {(choices: any, me: Parlour.Me) => Standing} standing
 * @property {(day: string) => Promise<boolean>} [beforeClock] teaches a newcomer; false if they back out
 */
/** @typedef {{next: string, play: () => Promise<unknown>, grown: Node | null}} Standing */

/**
 * @param {HTMLElement} counter
 * @returns {Promise<GameHome> | null}
 */
const homeOf = ({ dataset }) =>
  "guides" in dataset ? import(`../../../${dataset.game}/web/home.js`) : null;

/** @param {HTMLElement} counter */
const dailyOf = ({ dataset }) => ({ game: dataset.game ?? "", day: today() });

/**
 * @param {HTMLElement} counter
 * @param {AbortSignal} signal
 */
function offerDaily(counter, signal) {
  const { game } = dailyOf(counter);
  /** @param {string} day */
  async function play(day) {
    if ((await (await homeOf(counter))?.beforeClock?.(day)) === false) return;
    await enterGame(await call("open_daily", { game, day, late: day < today() }));
  }
  onTap(find(".daily", counter), () => play(today()));
  onTap(find(".days", counter), async () =>
    (await import("./calendar.js")).openCalendar(game, play),
  );
  showDaily(counter);
  onNewDay(() => showDaily(counter), signal);
}

/** @param {HTMLElement} counter */
async function showDaily(counter) {
  const unknown = () => ({ finished: false, streak: 0 });
  const { finished, streak } = await call("daily", dailyOf(counter), { once: true }).catch(unknown);
  fill(
    find(".daily-standing", counter),
    streak > 0 && h("span", { class: "badge" }, icon("flame"), tn("{n} day", "{n} days", streak)),
    finished && h("span", { class: "done", role: "img", "aria-label": t("Done") }, icon("check")),
  );
}

/**
 * A game's last go, if that is unfinished.
 * @param {Parlour.HistoryLine[]} history
 * @param {string} game
 */
function toContinue(history, game) {
  const last = history.find((line) => line.game === game && !line.day && !line.room);
  return last && !last.over && last;
}

/**
 * Play goes on with the last game if that is unfinished, and otherwise where the game suggests.
 * @param {HTMLElement} counter
 * @param {Promise<GameHome>} home
 * @param {Promise<Parlour.Me>} me
 * @param {Promise<Parlour.HistoryLine[]>} history
 */
function offerPlay(counter, home, me, history) {
  const { game = "" } = counter.dataset;
  const play = find(".play", counter);
  // Failing that, it leads to the game's own page, as it did before this script arrived.
  const suggestion = suggest().catch(() => () => go(`${game}/`));
  onTap(play, async (event) => {
    event.preventDefault();
    await (await suggestion)();
  });

  async function suggest() {
    const [{ standing }, choices] = await Promise.all([home, call("choices", { game })]);
    const { next, play: start, grown } = standing(choices, await me);
    const open = toContinue(await history, game);
    const words = open ? (await wordsOf(game)).describe(open).join(" · ") : next;
    if (words) fill(find(".standing", counter), h("b", {}, words), grown);
    if (open) fill(find("span", play), t("Continue"));
    return open ? () => go(gamePath(open)) : start;
  }
}

/**
 * @param {HTMLElement} card
 * @param {Parlour.HistoryLine[]} history
 * @param {HTMLElement[]} guides counters whose Play buttons each go on with a game already
 */
async function listUnfinished(card, history, guides) {
  const offered = guides.map(({ dataset }) => toContinue(history, dataset.game ?? ""));
  const unfinished = history
    .filter((line) => !line.over && !offered.includes(line))
    .slice(0, UNFINISHED_SHOWN);
  fill(find("ul", card), await Promise.all(unfinished.map(historyLine)));
  card.hidden = unfinished.length === 0;
}

/**
 * The first player of a device was never made, and so was never asked.
 * @param {HTMLElement} card
 */
async function askLevel(card) {
  const { chooseLevel, levelChoices } = await import("./levels.js");
  const choices = levelChoices(t("Which level suits you?"), undefined, (level) =>
    chooseLevel(level).then(reload),
  );
  const later = h(
    "p",
    { class: "muted small" },
    t("To change it later, tap your picture at the top."),
  );
  fill(card, choices, later).hidden = false;
}

/** A feature's own card, which its `card.js` fills. @param {Element} card */
async function showCard(card) {
  const { show } = await import(`../../../${card.getAttribute("data-card")}/web/card.js`);
  if (card.isConnected) await show(card);
}

/**
 * @param {unknown} _
 * @param {AbortSignal} signal
 */
export function show(_, signal) {
  const [me, history] = [call("me"), call("history").then(latestFirst)];
  /** @type {NodeListOf<HTMLElement>} */
  const counters = document.querySelectorAll(".counter");
  for (const counter of counters) {
    offerDaily(counter, signal);
    const home = homeOf(counter);
    if (home) offerPlay(counter, home, me, history);
  }
  const [card, guides] = [find("#unfinished"), [...counters].filter(homeOf)];
  history.then((lines) => listUnfinished(card, lines, guides));
  const asking = find("#level");
  Promise.all([me, history]).then(([{ level }, [last]]) =>
    !level && last ? askLevel(asking) : null,
  );
  for (const own of document.querySelectorAll("[data-card]")) showCard(own);
}
