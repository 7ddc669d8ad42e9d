/** What a move looks and sounds like. Bursts grow richer at 6, 9 and 12 cells. */

import { animate, h, shake } from "../../shell/web/dom.js";
import { scatter } from "../../shell/web/particles.js";
import { buzz, grumble, note } from "../../shell/web/sound.js";
import { t } from "../../shell/web/texts.js";
import { FOUL_PENALTY, placeOf, points } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */

const RICHER_AT = [6, 9, 12];
const PRAISE = ["", t("Tasty!"), t("Delicious!"), t("Scrumptious!")];
/** Seconds between one cell's burst and the next. */
const BEAT = 0.018;

/**
 * @param {HTMLElement} layer lies exactly over the board
 * @param {Board} board
 * @param {string[]} cells
 * @param {string} colour
 */
export function burst(layer, board, cells, colour) {
  const richness = RICHER_AT.filter((length) => cells.length >= length).length;
  const { left, bottom, width } = layer.getBoundingClientRect();
  const side = width / board[0].length;
  const colours = [getComputedStyle(layer).getPropertyValue(`--sweet-${colour.toLowerCase()}`)];
  cells.forEach((cell, i) => {
    const [column, row] = placeOf(cell);
    const [x, y, after] = [left + (column + 0.5) * side, bottom - (row + 0.5) * side, i * BEAT];
    scatter(x, y, { shape: "dot", count: 1, size: side * 0.45, life: 0.18, weight: 0, colours });
    scatter(x, y, { shape: "dot", count: 4, size: side * 0.13, speed: side * 7, colours, after });
    if (richness >= 1) scatter(x, y, { count: 3, size: side * 0.11, speed: side * 11, after });
    if (richness >= 2) {
      scatter(x, y, { shape: "ring", count: 1, size: side * 1.3, life: 0.4, colours, after });
    }
    if (richness >= 3) {
      const gold = { colours: ["#ffe27a", "#fff"], life: 0.9, weight: 0.4, after };
      scatter(x, y, { shape: "spark", count: 2, size: side * 0.45, speed: side * 13, ...gold });
    }
  });
  for (let i = 0; i < 3 + 2 * richness; i++) {
    note(5 + richness + i, { after: i * 0.04, wave: "triangle", volume: 0.12, bend: 1.05 });
  }
  buzz(15 + 20 * richness);
  const praise = PRAISE[richness] && h("small", {}, PRAISE[richness]);
  float(
    layer,
    board,
    cells,
    h("b", { "data-richness": richness }, praise, `+${points(cells.length)}`),
  );
}

/**
 * @param {HTMLElement} layer
 * @param {Board} board
 * @param {string[]} cells
 */
export function foul(layer, board, cells) {
  grumble();
  shake(layer.parentElement ?? layer);
  float(
    layer,
    board,
    cells,
    h("b", { class: "foul" }, h("small", {}, t("Foul!")), `−${FOUL_PENALTY}`),
  );
}

/**
 * @param {HTMLElement} layer
 * @param {Board} board
 * @param {string[]} cells
 * @param {HTMLElement} words shown for a moment over the last cell
 */
function float(layer, board, cells, words) {
  const [column, row] = placeOf(cells[cells.length - 1]);
  const [x, y] = [(100 * (column + 0.5)) / board[0].length, (100 * (row + 0.5)) / board.length];
  words.style.left = `${Math.min(Math.max(x, 22), 78)}%`;
  words.style.bottom = `${Math.min(y, 76)}%`;
  layer.append(words);
  const rise = {
    transform: ["scale(0.5)", "translateY(-25%)", "translateY(-50%)", "translateY(-70%)"],
    opacity: [0, 1, 1, 0],
    offset: [0, 0.15, 0.75, 1],
  };
  animate(words, rise, { duration: 1000, fill: "forwards" });
  setTimeout(() => words.remove(), 1000);
}
