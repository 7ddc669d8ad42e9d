/** How the pages that list games speak of this one. */

import { h } from "../../shell/web/dom.js";
import { number, t, tn } from "../../shell/web/texts.js";

/** @param {number} number written with no separators, as it may have to be typed */
export const puzzleName = (number) => t("Puzzle {number}", { number: String(number) });

/** @type {import("../../shell/web/pages/history.js").Words["describe"]} */
export const describe = ({ summary, caption = "", seats }) => {
  if (summary.chapter) return [summary.puzzle ? puzzleName(summary.puzzle) : t("Endless puzzles")];
  return [caption, ...(seats > 1 ? [tn("{n} player", "{n} players", seats)] : [])];
};

/** @type {import("../../shell/web/pages/history.js").Words["puzzleStars"]} */
export const puzzleStars = ({ summary, score }) => (summary.chapter ? score : null);

/** @type {import("../../shell/web/pages/history.js").Words["statistics"]} */
export const statistics = (all, { best, progress }) => {
  // The number of `games` stands beside the levels.
  const played = Object.values(all).filter(({ cracked, uncracked }) => cracked + uncracked);
  /** @type {import("../../shell/web/pages/history.js").Section[]} */
  const levels = played.map((kind) => {
    const { title, bests, cracked, uncracked, mean_tries, by_tries } = kind;
    return {
      title,
      figures: [
        [t("Cracked"), t("{part} of {whole}", { part: cracked, whole: cracked + uncracked })],
        [t("Tries on average"), cracked ? number(mean_tries) : "–"],
        ...bests.map((/** @type {string[]} */ [label, name]) => [label, best[name] ?? "–"]),
      ],
      chart: cracked > 0 && triesChart(by_tries),
    };
  });
  return [...ladderFigures(progress), ...levels];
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
