/** Goes at one board, for a challenge's page. One slider moves through them all. */

import { fill, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { preview } from "./preview.js";
import { cellAt, remove } from "./rules.js";
import { teachOnce } from "./taught.js";

/** @typedef {import("./words.js").View} View */

export const teach = teachOnce;

/** @type {import("../../shell/web/pages/link.js").Comparing["draw"]} */
export function draw(/** @type {{view: View}[]} */ goes) {
  const views = goes.map(({ view }) => view);
  const sides = views.map((view) => ({
    picture: h("div", { class: "compared-board" }),
    figures: figures(view),
  }));
  const max = Math.max(...views.map(({ paths }) => paths.length));
  const slider = h("input", { type: "range", min: 0, max, value: 0, "aria-label": t("Move") });
  const count = h("b");
  const show = () => {
    count.textContent = `${slider.value}/${max}`;
    for (const [i, view] of views.entries()) {
      fill(sides[i].picture, after(view, slider.valueAsNumber));
    }
  };
  slider.addEventListener("input", show);
  show();
  const below = h(
    "div",
    {},
    h("div", { class: "compared-moves" }, slider, count),
    h("p", { class: "muted small" }, t("Another go at this board today counts as helped.")),
  );
  return { sides, below };
}

/**
 * The board after so many paths, with the next one marked.
 * @param {View} view
 * @param {number} moves
 */
function after({ start, paths }, moves) {
  const board = paths.slice(0, moves).reduce((before, path) => remove(before, path).board, start);
  const [element, next, width] = [preview({ board }), paths[moves], board[0].length];
  for (const [i, sweet] of [...element.children].entries()) {
    const cell = cellAt(i % width, board.length - 1 - Math.floor(i / width));
    sweet.classList.toggle("passed-over", next !== undefined && !next.includes(cell));
  }
  return element;
}

/**
 * @param {View} view
 * @returns {[string, number][]}
 */
function figures({ paths, left, fouls, bonus, seconds }) {
  /** @type {[string, number][]} */
  const speed = seconds === null ? [] : [[t("Speed bonus"), bonus?.speed ?? 0]];
  return [
    [t("Paths drawn"), paths.length],
    [t("Sweets left"), left],
    [t("Fouls"), fouls],
    ...speed,
  ];
}
