/** What the home page offers a player of Connect the Fields. */

import { h } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { t, tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";
import { play, playPuzzle } from "./starting.js";
import { isTaught } from "./taught.js";

const SWEETS = [..."abcdfg"];

/** @param {Parlour.FieldsChoices} choices */
export function standing(choices) {
  const { latest, level, puzzle } = choices;
  if (latest === null) return { next: "", play: () => playPuzzle(puzzle), grown: null };
  const grown = jar(choices);
  if (latest === "journey") {
    // The start page gives the lesson before any clock runs.
    const start = () => (isTaught() ? play({ level }) : go("fields/"));
    return { next: t("Board {level}", { level }), play: start, grown };
  }
  const next = puzzle ? t("Puzzle {number}", { number: puzzle }) : t("Endless puzzles");
  return { next, play: () => playPuzzle(puzzle), grown };
}

/**
 * Whether the daily's clock may start. A newcomer goes to it by way of the lesson.
 * @param {string} day
 */
export async function beforeClock(day) {
  if (isTaught()) return true;
  await go(`fields/?daily=${day}`);
  return false;
}

/**
 * A sweet for each chapter, which grows as its puzzles are solved, and all the stars.
 * @param {Parlour.FieldsChoices} choices
 */
function jar({ ladder, journey }) {
  const each = ladder.length / SWEETS.length;
  const solved = (/** @type {Parlour.Earned[]} */ some) => some.filter((p) => p.stars > 0).length;
  const sweets = SWEETS.map((name, i) => {
    const share = solved(ladder.slice(i * each, (i + 1) * each)) / each;
    const src = new URL(`sweets/${name}.svg`, import.meta.url);
    const sweet = h("img", { src, alt: "", width: 26, height: 26 });
    Object.assign(sweet.style, { scale: 0.5 + share / 2, opacity: share > 0 ? 1 : 0.3 });
    return sweet;
  });
  const stars = [...journey, ...ladder].reduce((sum, stop) => sum + stop.stars, 0);
  const label = [
    tn("{n} puzzle solved", "{n} puzzles solved", solved(ladder)),
    tn("{n} star", "{n} stars", stars),
  ];
  const count = stars > 0 && h("span", { class: "stars" }, icon("star", "earned"), stars);
  return h(
    "span",
    { class: "sweet-row", role: "img", "aria-label": label.join(", ") },
    sweets,
    count,
  );
}
