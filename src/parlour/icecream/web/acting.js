/**
 * Pegs by place explain themselves with no words. A brown peg's scoop flies to its place and stays,
 * a beige peg's is turned away there and tries the others, and one with no peg falls off the board.
 */

import { calm, find, h } from "../../shell/web/dom.js";
import { BEIGE, BROWN } from "./pieces.js";

/** Milliseconds from one pose to the next. */
const BEAT = 330;

/** @typedef {{row: number, place: number}} Spot */
/** @typedef {Pick<Parlour.Act, "kind" | "places"> & {refused?: number}} Part */

/**
 * What the pegs say, one scoop after another. Whatever was being acted out before stops.
 * @param {HTMLElement} board
 * @param {Spot[]} spots
 */
export function actOut(board, spots) {
  for (const ghost of board.querySelectorAll(".ghost")) ghost.remove();
  let delay = BEAT;
  for (const { row, place } of spots) {
    const places = placesOf(board, row);
    const marks = places.map((at) => find(".peg", at).dataset.peg);
    const ghost = ghostOf(places[place], ":scope > :not(.ghost)");
    ghost.dataset.peg = marks[place];
    delay += perform(board, ghost, partOf(marks, place), places.length, delay);
  }
}

/**
 * What a hint says of one flavour. The peg stays behind, as the hint may say more than it does.
 * @param {HTMLElement} board
 * @param {Parlour.Act} act
 * @param {number} length
 */
export function actHint(board, act, length) {
  actOut(board, []);
  if (!act.actor) return;
  const ghost = ghostOf(placesOf(board, act.actor.row)[act.actor.place], ".scoop");
  perform(board, ghost, act, length, BEAT);
}

/**
 * @param {HTMLElement} board
 * @param {number} row
 */
const placesOf = (board, row) => [
  ...board.querySelectorAll(".rows li")[row].querySelectorAll(".place"),
];

/**
 * It is inside the place, so that it starts there however the board is laid out meanwhile.
 * @param {Element} place
 * @param {string} parts a selector
 */
function ghostOf(place, parts) {
  const copies = [...place.querySelectorAll(parts)].map((part) => part.cloneNode(true));
  return place.appendChild(h("div", { class: "ghost", "aria-hidden": true }, copies));
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} ghost
 * @param {Part} part
 * @param {number} length
 * @param {number} delay
 * @returns {number} how long it takes
 */
function perform(board, ghost, part, length, delay) {
  const poses = posesOf(part, (to) => ({ translate: way(board, ghost, to, length) }));
  const duration = BEAT * poses.length;
  const easing = calm() ? "step-end" : "ease-in-out";
  const frames = poses.map((pose) => ({ opacity: 1, rotate: "0deg", scale: 1, ...pose, easing }));
  ghost.animate(frames, { duration, delay }).onfinish = () => ghost.remove();
  return duration;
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
 * @returns {Part}
 */
function partOf(marks, place) {
  if (marks[place] === BROWN) return { kind: "at", places: [place] };
  if (marks[place] !== BEIGE) return { kind: "absent", places: [] };
  const places = [...marks.keys()].filter((at) => at !== place && marks[at] !== BROWN);
  return { kind: "present", places, refused: place };
}

/**
 * @param {Part} part
 * @param {(place: number) => Keyframe} to
 * @returns {Keyframe[]}
 */
function posesOf({ kind, places, refused }, to) {
  const start = { translate: "0 0" };
  const rising = [start, { ...start, scale: 1.25 }];
  /** @param {number} place */
  const shaking = (place) => [-18, 18].map((tilt) => ({ ...to(place), rotate: `${tilt}deg` }));
  if (kind === "at") {
    const own = to(places[0]);
    return [...rising, own, { ...own, scale: 1.15 }, own, { ...own, opacity: 0 }];
  }
  if (kind === "not_at") return [...rising, ...shaking(places[0]), ...shaking(places[0]), start];
  if (kind === "absent") {
    return [...rising, { translate: "0.4em 1.4em", rotate: "120deg", scale: 0.4, opacity: 0 }];
  }
  const tries = places.flatMap((at) => [to(at), to(at)]);
  const first = refused === undefined ? [] : shaking(refused);
  return [...rising, ...first, ...tries, { ...tries.at(-1), opacity: 0 }];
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
