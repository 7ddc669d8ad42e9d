/** The board and the path in words, for a screen reader. */

import { t, tn } from "../../shell/web/texts.js";
import { cellAt, colourAt, EMPTY, placeOf, points, SHORTEST } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {import("./rules.js").Cell} Cell */

/** @type {Record<string, string>} */
export const SWEETS = {
  A: t("red heart"),
  B: t("yellow star"),
  C: t("blue ring"),
  D: t("green square"),
  E: t("white flower"),
  F: t("violet diamond"),
  G: t("caramel triangle"),
  [EMPTY]: t("empty"),
};

/** @type {[number, number, string][]} */
const SIDES = [
  [0, 1, t("above")],
  [1, 0, t("on the right")],
  [0, -1, t("below")],
  [-1, 0, t("on the left")],
];

/**
 * Where the same colour goes on from a cell: what a sighted player takes in at a glance.
 * @param {Board} board
 * @param {Cell} cell
 * @param {Cell[]} taken
 */
export function sayWays(board, cell, taken) {
  const [[x, y], colour] = [placeOf(cell), colourAt(board, cell)];
  if (colour === EMPTY) return "";
  const sides = SIDES.filter(([dx, dy]) => {
    const next = cellAt(x + dx, y + dy);
    return colourAt(board, next) === colour && !taken.includes(next);
  }).map(([, , side]) => side);
  return sides.length > 0
    ? t("Same colour {sides}.", { sides })
    : t("No more of this colour here.");
}

/**
 * @param {import("./path.js").Path} path
 * @param {import("./path.js").Change} change
 */
export function sayPath({ cells, flagged }, change) {
  if (change === "drop") return t("Path dropped.");
  if (change === "short") return t("A path needs at least 4 cells.");
  if (change === "full") return t("A path has at most 12 cells.");
  if (flagged) return t("{cell} is another colour. Ending here is a foul.", { cell: flagged });
  const { length } = cells;
  return length < SHORTEST
    ? tn("Path of {n} cell.", "Path of {n} cells.", length)
    : tn(
        "Path of {length} cells, {n} point.",
        "Path of {length} cells, {n} points.",
        points(length),
        { length },
      );
}

/** @param {Map<Cell, number>} falls */
export function sayFalls(falls) {
  /** The lowest cell that fell in each column. @type {Map<string, Cell>} */
  const lowest = new Map();
  for (const cell of falls.keys()) if (!lowest.has(cell[0])) lowest.set(cell[0], cell);
  if (lowest.size === 0) return t("Nothing fell.");
  return t("Cells fell to {cells}.", { cells: [...lowest.values()] });
}

/**
 * Like cells are counted together: "red heart × 3, blue ring".
 * @param {string} colours
 */
function sayLine(colours) {
  const runs = colours.match(/(.)\1*/g) ?? [];
  return runs.map((run) => SWEETS[run[0]] + (run.length > 1 ? ` × ${run.length}` : "")).join(", ");
}

/**
 * @param {Board} board
 * @param {Cell} cell
 */
export function sayRow(board, cell) {
  const row = placeOf(cell)[1] + 1;
  return t("Row {row}, from the left: {cells}.", {
    row,
    cells: sayLine(board[board.length - row]),
  });
}

/**
 * @param {Board} board
 * @param {Cell} cell
 */
export function sayColumn(board, cell) {
  const upwards = board.map((line) => line[placeOf(cell)[0]]).reverse();
  return t("Column {column}, from the bottom: {cells}.", {
    column: cell[0],
    cells: sayLine(upwards.join("")),
  });
}

/**
 * Every group of four or more. Whether one holds a path is for the player to find out.
 * @param {Board} board
 */
export function sayGroups(board) {
  const all = board.flatMap((line, y) => [...line].map((_, x) => cellAt(x, y)));
  const unseen = new Set(all.filter((cell) => colourAt(board, cell) !== EMPTY));
  const groups = [];
  for (const first of unseen) {
    const [group, colour] = [[first], colourAt(board, first)];
    unseen.delete(first);
    for (const member of group) {
      const [x, y] = placeOf(member);
      const around = SIDES.map(([dx, dy]) => cellAt(x + dx, y + dy));
      group.push(
        ...around.filter((cell) => colourAt(board, cell) === colour && unseen.delete(cell)),
      );
    }
    if (group.length >= SHORTEST) groups.push(`${SWEETS[colour]} × ${group.length}, ${first}`);
  }
  return t("Groups: {groups}.", { groups: groups.join("; ") });
}

/** @param {Cell[]} cells */
export const sayStranded = (cells) => t("Stranded: {cells}.", { cells });
