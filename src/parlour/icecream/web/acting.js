/**
 * Pegs by place explain themselves with no words. A brown peg's scoop flies to its place and stays,
 * a beige peg's is turned away there and tries the others, and one with no peg falls off the board.
 */

import { calm, find, h } from "../../shell/web/dom.js";
import { BEIGE, BROWN } from "./pieces.js";

/** Milliseconds from one pose to the next. */
const BEAT = 330;

/** @typedef {{row: number, place: number}} Spot */

/**
 * One scoop after another. Whatever was being acted out before stops.
 * @param {HTMLElement} board
 * @param {Spot[]} spots
 */
export function actOut(board, spots) {
  for (const ghost of board.querySelectorAll(".ghost")) ghost.remove();
  let delay = BEAT;
  for (const { row, place } of spots) {
    const places = [...board.querySelectorAll(".rows li")[row].querySelectorAll(".place")];
    const marks = places.map((at) => find(".peg", at).dataset.peg);
    const ghost = h("div", { class: "ghost", "data-peg": marks[place], "aria-hidden": true });
    ghost.append(...[...places[place].children].map((part) => part.cloneNode(true)));
    // Inside the place, so that it starts there however the board is laid out meanwhile.
    places[place].append(ghost);
    const poses = posesOf(marks, place, (to) => way(board, places[place], to, places.length));
    const duration = BEAT * poses.length;
    const easing = calm() ? "step-end" : "ease-in-out";
    const frames = poses.map((pose) => ({ opacity: 1, rotate: "0deg", scale: 1, ...pose, easing }));
    ghost.animate(frames, { duration, delay }).onfinish = () => ghost.remove();
    delay += duration;
  }
}

/**
 * @param {number} row
 * @param {number} length
 * @returns {Spot[]}
 */
export const wholeRow = (row, length) => Array.from({ length }, (_, place) => ({ row, place }));

/**
 * Place by place, which is the order in which an answer is tapped in. Nothing is shown twice.
 * @param {import("./pieces.js").Row[]} rows
 * @param {number} length
 * @returns {Spot[]}
 */
export function leftToRight(rows, length) {
  return Array.from({ length }, (_, place) => {
    const scoops = rows.map(({ guess }) => guess[place]);
    return [...new Set(scoops)].map((digit) => ({ row: scoops.indexOf(digit), place }));
  }).flat();
}

/**
 * @param {(string | undefined)[]} marks the row's pegs
 * @param {number} place
 * @param {(place: number) => string} to
 * @returns {Keyframe[]}
 */
function posesOf(marks, place, to) {
  const [start, own] = [{ translate: "0 0" }, { translate: to(place) }];
  const lifted = { ...start, scale: 1.25 };
  if (marks[place] === BROWN) {
    return [start, lifted, own, { ...own, scale: 1.15 }, own, { ...own, opacity: 0 }];
  }
  if (marks[place] !== BEIGE) {
    return [start, lifted, { translate: "0.4em 1.4em", rotate: "120deg", scale: 0.4, opacity: 0 }];
  }
  const others = [...marks.keys()].filter((at) => at !== place && marks[at] !== BROWN);
  const tries = others.flatMap((at) => [{ translate: to(at) }, { translate: to(at) }]);
  const refused = [-18, 18].map((tilt) => ({ ...own, rotate: `${tilt}deg` }));
  return [start, lifted, ...refused, ...tries, { ...tries.at(-1), opacity: 0 }];
}

/**
 * From a played place to one of the row being built, or else of the stand.
 * @param {HTMLElement} board
 * @param {Element} from
 * @param {number} place
 * @param {number} length
 */
function way(board, from, place, length) {
  const line = board.querySelector(".places:has(.slot)") ?? find(".window", board);
  const [a, b] = [from.getBoundingClientRect(), line.getBoundingClientRect()];
  const x = b.x + (b.width * (place + 0.5)) / length - a.x - a.width / 2;
  return `${x}px ${b.y + b.height / 2 - a.y - a.height / 2}px`;
}
