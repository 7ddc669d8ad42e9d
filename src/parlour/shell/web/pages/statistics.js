/** A player's figures and past games. */

import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { t } from "../texts.js";
import { historyLine, wordsOf } from "./history.js";
import { offerMyData } from "./my-data.js";
import { parlour } from "./parlour.js";

/** How many games `history` lists at a time. */
const PAGE = 30;

export async function load() {
  const [me, statistics, history, profiles, shelves] = await Promise.all([
    call("me"),
    call("statistics"),
    call("history"),
    call("profiles"),
    call("see_parlour"),
  ]);
  const played = Object.entries(statistics).filter(([, figures]) => figures.games);
  const cards = played.map(async ([game, figures]) => ({
    game,
    sections: (await wordsOf(game)).statistics(figures, me),
  }));
  return { cards: await Promise.all(cards), history, profiles, shelves };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ cards, history, profiles, shelves }, signal) {
  fill(find("#parlour"), parlour(shelves)).hidden = shelves.length === 0;
  for (const { game, sections } of cards) {
    const [drawn, invitation] = [
      sections.flatMap(section),
      find(`[data-game="${game}"] .unplayed`),
    ];
    if (drawn.length > 0) invitation.replaceWith(...drawn);
    else fill(find("p", invitation), t("Nothing to count yet."));
  }
  const [more, lines] = [find("#more"), find("#history")];
  let before = 0;

  /** @param {Parlour.HistoryLine[]} games */
  async function list(games) {
    before = games.at(-1)?.started_at ?? 0;
    more.hidden = games.length < PAGE;
    lines.append(...(await Promise.all(games.map(historyLine))));
  }

  find("#past").hidden = history.length === 0;
  onTap(more, async () => list(await call("history", { before })));
  list(history);
  offerMyData(profiles, signal);
}

/** Without the figures that have nothing to say yet. @param {import("./history.js").Section} section */
function section({ title, figures, chart }) {
  const said = figures.filter(([, value]) => !["0", "–"].includes(String(value)));
  if (said.length === 0) return [];
  const pairs = said.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  const heading = title && h("h3", {}, title);
  const grid = h("dl", { class: "figures-grid" }, pairs);
  return h("div", { class: "stack tight" }, heading, grid, chart);
}
