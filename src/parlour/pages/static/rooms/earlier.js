/** For the host: the results from before Play again, or before a change of game. */

import { call } from "../shell/call.js";
import { fill, find, h } from "../shell/dom.js";
import { number, t } from "../shell/texts.js";
import { nameOf } from "./words.js";

/** @param {Parlour.RoomView} room */
export async function showEarlier({ code, series }) {
  /** @type {Parlour.ScoreboardView[]} */
  const boards = await call("room_results", { code });
  const earlier = boards.filter((board) => board.series < series).reverse();
  const section = fill(find("#earlier"), h("h3", {}, t("Earlier results")), earlier.map(results));
  section.hidden = earlier.length === 0;
}

/** @param {Parlour.ScoreboardView} board */
function results({ series, standings }) {
  const headings = [h("th", {}, t("Place")), h("th", {}, t("Name"))];
  const rows = standings.map((line) =>
    h(
      "tr",
      {},
      h("td", {}, line.place),
      h("td", {}, h("bdi", {}, nameOf(line))),
      h("td", { class: "number" }, number(line.score)),
    ),
  );
  return h(
    "details",
    {},
    h("summary", {}, t("Game {number}", { number: series })),
    h(
      "table",
      { class: "list" },
      h("thead", {}, h("tr", {}, headings, h("th", { class: "number" }, t("Points")))),
      h("tbody", {}, rows),
    ),
  );
}
