/** For the host: the results from before Play again, or before a change of game. */

import { call } from "../../shell/web/call.js";
import { fill, find, h } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { nameOf } from "./words.js";

/** @param {Parlour.RoomView} room */
export async function showEarlier({ code, series }) {
  /** @type {Parlour.ScoreboardView[]} */
  const boards = await call("room_results", { code });
  const earlier = boards.filter((board) => board.series < series).reverse();
  const section = fill(
    find("#earlier"),
    h("h3", {}, t("Earlier results")),
    earlier.map((board) => results(code, board)),
  );
  section.hidden = earlier.length === 0;
}

/**
 * @param {string} code
 * @param {Parlour.ScoreboardView} board
 */
function results(code, { series, kind, standings }) {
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
    kind === "race" &&
      button(t("The class at a glance"), `rooms/${code}/class?series=${series}`, {
        icon: "chart",
        kind: "quiet",
      }),
  );
}
