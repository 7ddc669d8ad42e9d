/**
 * The little of the rules that a finger cannot wait for: which cell may join a path, what a path
 * is worth, gravity, and what it strands. The server stays the judge; tests/fields/cases.json tests
 * the two together.
 */

export const SHORTEST = 4;
const LONGEST = 12;
export const EMPTY = ".";
export const FOUL_PENALTY = 25;

/** Lines from top to bottom. @typedef {string[]} Board */
/** A column letter and a row number, with `a1` at the bottom left. @typedef {string} Cell */

/**
 * @param {number} x from 0 at the left
 * @param {number} y from 0 at the bottom
 * @returns {Cell}
 */
export const cellAt = (x, y) => String.fromCharCode(97 + x) + (y + 1);

/** @param {Cell} cell */
export const placeOf = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/**
 * Off the board all is empty.
 * @param {Board} board
 * @param {Cell} cell
 */
export function colourAt(board, cell) {
  const [x, y] = placeOf(cell);
  return board[board.length - 1 - y]?.[x] ?? EMPTY;
}

/** @param {number} length */
export const points = (length) => 10 * length + 5 * (length - SHORTEST) ** 2;

/**
 * What reaching into a cell does to a path.
 * @param {Board} board
 * @param {Cell[]} path
 * @param {Cell} cell
 * @returns {"join" | "back" | "flag" | "full" | null}
 */
export function reach(board, path, cell) {
  const colour = colourAt(board, cell);
  if (colour === EMPTY) return null;
  if (path.length === 0) return "join";
  if (cell === path.at(-2)) return "back";
  const [[x, y], [headX, headY]] = [placeOf(cell), placeOf(path[path.length - 1])];
  if (path.includes(cell) || Math.abs(x - headX) + Math.abs(y - headY) !== 1) return null;
  if (colour !== colourAt(board, path[0])) return "flag";
  return path.length < LONGEST ? "join" : "full";
}

/**
 * @param {Board} board
 * @param {Cell[]} path
 */
export function isFoul(board, path) {
  return new Set(path.map((cell) => colourAt(board, cell))).size > 1;
}

/**
 * @param {Board} board
 * @param {Cell[]} path
 * @returns {{board: Board, falls: Map<Cell, number>}} `falls` has how far each landed cell fell
 */
export function remove(board, path) {
  const lines = board.map((line) => [...line].fill(EMPTY));
  const falls = new Map();
  for (let x = 0; x < board[0].length; x++) {
    let floor = 0;
    for (let y = 0; y < board.length; y++) {
      const colour = colourAt(board, cellAt(x, y));
      if (colour === EMPTY || path.includes(cellAt(x, y))) continue;
      lines[board.length - 1 - floor][x] = colour;
      if (y > floor) falls.set(cellAt(x, floor), y - floor);
      floor++;
    }
  }
  return { board: lines.map((line) => line.join("")), falls };
}

/** @param {Board} board */
export const sweetsOn = (board) => board.join("").replaceAll(EMPTY, "").length;

/**
 * The cells whose colour has too few for a path in their stretch of columns.
 * @param {Board} board
 * @param {Cell[]} [gone] as if these had been removed, but nothing had fallen yet
 */
export function stranded(board, gone = []) {
  /** @type {Map<string, Cell[]>} */
  let stretches = new Map();
  const lost = [];
  for (let x = 0; x <= board[0].length; x++) {
    const going = new Map();
    for (let y = 0; y < board.length; y++) {
      const [cell, colour] = [cellAt(x, y), board[board.length - 1 - y][x] ?? EMPTY];
      if (colour === EMPTY || gone.includes(cell)) continue;
      if (!going.has(colour)) going.set(colour, stretches.get(colour) ?? []);
      going.get(colour).push(cell);
    }
    for (const [colour, cells] of stretches) {
      if (!going.has(colour) && cells.length < SHORTEST) lost.push(...cells);
    }
    stretches = going;
  }
  return lost;
}
