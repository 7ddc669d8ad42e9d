/** This game's card on the home page. */

import { svg } from "../../shell/web/dom.js";
import { recall } from "../../shell/web/memory.js";
import { startGame } from "../../shell/web/navigation.js";
import { t } from "../../shell/web/texts.js";
import { playPuzzle } from "./ladder/play.js";

/** A scoop for each chapter. */
const COLOURS = "#fc7ea8 #ffb82d #fef4ce #a0d871 #5d62d6 #603613 #e21a54 #89f0f8 #c9a3ff".split(
  " ",
);
const WIDTH = 22;

/**
 * A newcomer starts on the ladder, which needs no reading. One who has played only codes gets another.
 * @param {Parlour.IceCreamChoices} ladder
 * @param {Parlour.Me} me
 */
export function standing({ chapters, next, titles, level }, { best }) {
  const solved = chapters.map(({ puzzles }) => puzzles.filter(({ stars }) => stars > 0).length);
  const play = () => playPuzzle(next);
  if (!solved.some(Boolean) && Object.keys(best).some((name) => name.startsWith("icecream."))) {
    const options = recall("icecream.options", { level });
    const again = () => startGame({ game: "icecream", ...options });
    return {
      next: t("Another code: {level}", { level: titles[options.level ?? "own"] }),
      play: again,
      grown: null,
    };
  }
  if (!solved.some(Boolean)) return { next: "", play, grown: null };
  const chapter = chapters.find(({ puzzles }) => puzzles.some(({ number }) => number === next));
  const words = chapter
    ? t("Puzzle {number}: {title}", { number: next ?? 0, title: chapter.title })
    : t("Endless puzzles");
  return { next: words, play, grown: cones(solved, chapters[0].puzzles.length) };
}

/**
 * Each chapter's scoop grows as its puzzles are solved.
 * @param {number[]} solved in each chapter
 * @param {number} each
 */
function cones(solved, each) {
  const [part, whole] = [solved.reduce((sum, count) => sum + count), each * solved.length];
  const parts = solved.map((count, at) => {
    const radius = 4 + (5.5 * count) / each;
    return svg(
      "g",
      { transform: `translate(${WIDTH * (at + 0.5)})`, stroke: "#43261c", "stroke-width": 1.2 },
      svg("path", { d: "M-7 17L0 31l7-14z", fill: "#f0b562", opacity: count ? 1 : 0.35 }),
      count > 0 && svg("circle", { cy: 20 - radius, r: radius, fill: COLOURS[at] }),
    );
  });
  const label = t("Puzzles solved: {part} of {whole}", { part, whole });
  const size = { width: WIDTH * solved.length, height: 32 };
  const picture = { ...size, viewBox: `0 0 ${size.width} 32`, role: "img", "aria-label": label };
  return svg("svg", picture, parts);
}
