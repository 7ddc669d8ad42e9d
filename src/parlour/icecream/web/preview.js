/** A task in small, for a teacher who is picking one. The page needs `_art.html`. */

import { h } from "../../shell/web/dom.js";
import { tn } from "../../shell/web/texts.js";
import { askTerms } from "./coach/screens.js";
import { describeRow, flavourOf, peg, scoop } from "./pieces.js";

/** Of a task from `_own_task.html`. Rules that make no game are refused. @param {object} options */
export const titleOf = async (options) => (await askTerms(options)).title;

/** @param {Pick<import("./pieces.js").View, "rows" | "flavours" | "length" | "positional">} task */
export function preview(task) {
  const { rows, flavours, length, positional } = task;
  const lines = rows.map(({ guess, pegs }) =>
    h(
      "span",
      {},
      [...guess].flatMap((digit, place) => [
        scoop(flavourOf(digit, flavours)),
        positional && peg(pegs[place]),
      ]),
      !positional && [...pegs].map(peg),
    ),
  );
  // A whole code has no rows yet: only places to fill, and flavours to fill them with.
  const blank = [
    h(
      "span",
      {},
      Array.from({ length }, () => h("b", {}, "?")),
    ),
    h("span", { class: "in-play" }, flavours.map(scoop)),
  ];
  const words = [
    tn("{n} flavour", "{n} flavours", flavours.length),
    ...rows.map((row, index) => describeRow(row, index, task)),
  ];
  const looks = { class: "code-preview wood", role: "img", "aria-label": words.join(". ") };
  const element = h("span", looks, rows.length > 0 ? lines : blank);
  element.style.setProperty("--lines", String(Math.max(rows.length, length + 1)));
  return element;
}
