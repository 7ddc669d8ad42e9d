/** How the pages that list games speak of this one. */

import { h } from "../../shell/web/dom.js";
import { number, t, tn } from "../../shell/web/texts.js";

/** @type {Record<string, string>} */
const LEVELS = { junior: t("Junior"), easy: t("Easy"), medium: t("Medium"), hard: t("Hard") };

/** @typedef {{level: string, doubles: boolean}} Rules */

/** @param {Rules} rules */
export function levelName({ level, doubles }) {
  return doubles ? t("{level}, with doubles", { level: LEVELS[level] }) : LEVELS[level];
}

/** @param {number} number written with no separators, as it may have to be typed */
export const puzzleName = (number) => t("Puzzle {number}", { number: String(number) });

/** @param {Rules} rules */
export const bestName = ({ level, doubles }) => `icecream.${level}${doubles ? ".doubles" : ""}`;

/** @type {import("../../shell/web/pages/history.js").Words["describe"]} */
export const describe = ({ summary, seats }) => {
  if (summary.chapter) return [summary.puzzle ? puzzleName(summary.puzzle) : t("Endless puzzles")];
  return [levelName(summary), ...(seats > 1 ? [tn("{n} player", "{n} players", seats)] : [])];
};

/** @type {import("../../shell/web/pages/history.js").Words["puzzleStars"]} */
export const puzzleStars = ({ summary, score }) => (summary.chapter ? score : null);

/** @type {import("../../shell/web/pages/history.js").Words["statistics"]} */
export const statistics = (all, { best, progress }) => {
  const played = Object.keys(LEVELS).filter((level) => all[level].cracked + all[level].uncracked);
  // Until a code has been played out, one level's dashes show what will be counted.
  const puzzles = ladderFigures(progress);
  /** @type {import("../../shell/web/pages/history.js").Section[]} */
  const levels = (played.length + puzzles.length > 0 ? played : ["easy"]).map((level) => {
    const { cracked, uncracked, mean_tries, by_tries } = all[level];
    /** @param {boolean} doubles */
    const record = (doubles) => best[bestName({ level, doubles })] ?? "–";
    /** @type {[string, string | number][]} */
    const doubled = level === "junior" ? [] : [[t("Record with doubles"), record(true)]];
    return {
      title: LEVELS[level],
      figures: [
        [t("Cracked"), t("{part} of {whole}", { part: cracked, whole: cracked + uncracked })],
        [t("Tries on average"), cracked ? number(mean_tries) : "–"],
        [t("Record"), record(false)],
        ...doubled,
      ],
      chart: cracked > 0 && triesChart(by_tries),
    };
  });
  return [...puzzles, ...levels];
};

/**
 * @param {Record<string, number>} progress
 * @returns {import("../../shell/web/pages/history.js").Section[]} none before the first puzzle is solved
 */
function ladderFigures(progress) {
  const solved = Object.keys(progress).filter((name) => name.startsWith("icecream.puzzle."));
  const step = progress["icecream.endless"];
  if (solved.length === 0 && !step) return [];
  /** @type {[string, string | number][]} */
  const figures = [
    [t("Solved on the ladder"), solved.length],
    [t("Stars"), solved.reduce((sum, name) => sum + progress[name], 0)],
    [t("Best endless step"), step ?? "–"],
  ];
  return [{ title: t("Puzzles"), figures }];
}

/** @param {number[]} counts of codes cracked on each try */
function triesChart(counts) {
  const most = Math.max(...counts);
  const bars = counts.map((n, i) => {
    const label = tn("Try {row}: {n} code", "Try {row}: {n} codes", n, { row: i + 1 });
    const bar = h("div", { role: "img", "aria-label": label }, h("b", {}, n || ""), h("i"), i + 1);
    bar.style.setProperty("--share", String(n / most));
    return bar;
  });
  const caption = h("figcaption", { class: "muted small" }, t("Codes cracked on each try"));
  return h("figure", {}, h("div", { class: "bars" }, bars), caption);
}
