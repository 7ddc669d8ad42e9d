import { complain, request } from "../shell/api.js";
import { find, h, pageData } from "../shell/dom.js";
import { historyLine, wordsOf } from "./history.js";

/** How many games the server lists at a time. */
const PAGE = 30;

const { me, statistics, history } = pageData();
const more = find("#more");
let before = 0;

/** @param {import("./history.js").Played[]} games */
async function list(games) {
  before = games.at(-1)?.started_at ?? 0;
  more.hidden = games.length < PAGE;
  find("#history").append(...(await Promise.all(games.map(historyLine))));
}

/** @param {import("./history.js").Section} section */
function show({ title, figures, chart }) {
  const pairs = figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  const heading = title && h("h3", {}, title);
  return h(
    "div",
    { class: "stack tight" },
    heading,
    h("dl", { class: "figures-grid" }, pairs),
    chart,
  );
}

more.addEventListener("click", () => {
  request("GET", `/api/me/games?before=${before}`).then(list, complain);
});
list(history);
for (const [game, figures] of Object.entries(statistics)) {
  if (figures.games === 0) continue;
  const sections = (await wordsOf(game)).statistics(figures, me);
  find(`[data-game="${game}"]`).append(...sections.map(show));
}
