/** Goes at one code, for a challenge's page: their rows, and what skill and luck did. */

import { h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { peggedRow, scoops } from "./coach/rows.js";

/** @typedef {{view: import("./pieces.js").View, review: Parlour.ToldReview | null}} Go */

/** @type {import("../../shell/web/pages/link.js").Comparing["draw"]} */
export function draw(/** @type {Go[]} */ goes) {
  // The devilish setter ends with a code that fits each player's own rows.
  const isOne = goes.every(({ view }) => view.code === goes[0].view.code);
  return {
    sides: goes.map((go) => ({
      picture: h(
        "div",
        { class: "stack tight" },
        rowsOf(go),
        h("b", {}, go.view.ending),
        !isOne && theCode(go.view),
      ),
      figures: go.review?.words.figures.map(({ label, tries }) => [label, tries]) ?? [],
    })),
    below: isOne ? theCode(goes[0].view) : undefined,
  };
}

/** @param {Go} go */
function rowsOf({ view, review }) {
  const { puzzle, cracked, code = "", flavours } = view;
  const answers = [
    ...(puzzle?.wrong.map(({ answer }) => answer) ?? []),
    ...(cracked ? [code] : []),
  ];
  const rows = puzzle
    ? answers.map((answer) => [h("span", { class: "wood" }, scoops(answer, flavours))])
    : view.rows.map((row, index) => {
        const verdict = review?.words.rows[index];
        return [
          h("span", { class: "wood" }, peggedRow(row, index, view)),
          verdict && h("span", { class: `badge ${verdict.tone}` }, verdict.word),
        ];
      });
  const items = rows.map((row) => h("li", {}, row));
  return h("ol", { class: "plain-list review-rows compared-rows" }, items);
}

/** @param {Go["view"]} view */
const theCode = ({ code = "", flavours }) =>
  h("p", { class: "cluster compared-code" }, t("The code:"), scoops(code, flavours));
