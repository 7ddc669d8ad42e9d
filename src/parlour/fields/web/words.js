/** How the pages speak of a game. */

import { dailyName } from "../../shell/web/pages/today.js";
import { number, t } from "../../shell/web/texts.js";

/** @typedef {Parlour.Games["fields"]["view"]} View */
/** @typedef {import("../../shell/web/session.js").Session<View>} Session */
/** @typedef {import("../../shell/web/pages/history.js").Words} Words */

/** @param {{day?: string | null, surprise: boolean, level: number | null, source?: string, puzzle?: number, step?: number, steps?: number}} board */
export function boardKind({ day, surprise, level, source, puzzle, step, steps }) {
  if (step && steps) return t("Step {step} of {steps}", { step, steps });
  if (day) return dailyName(day);
  if (puzzle) return t("Puzzle {number}", { number: puzzle });
  if (level === null) return source === "own" ? t("Practice") : t("Puzzle");
  return surprise ? t("Surprise {level}", { level }) : t("Board {level}", { level });
}

/** A puzzle is solved or not, and has no stars for part of it. @param {{source?: string}} board */
export const isPuzzle = ({ source }) => source === "ladder" || source === "endless";

/** @type {Words["describe"]} */
export function describe({ summary }) {
  if (summary.source === "own") return [t("A board of your own")];
  if (summary.source === "endless") return [t("Endless puzzles")];
  const { first_level: first, level: last } = summary;
  const kind = first ? t("Boards {first}–{last}", { first, last }) : boardKind(summary);
  return [kind, ...(summary.practice && summary.level ? [t("Practice")] : [])];
}

/** @type {Words["puzzleStars"]} */
export function puzzleStars({ summary }) {
  if (!isPuzzle(summary)) return null;
  return summary.cleared ? summary.stars : 0;
}

/** @type {Words["statistics"]} */
export const statistics = ({ cleared, paths, longest, fouls }, { best, progress }) => {
  /** @param {string} kind */
  const earned = (kind) => Object.keys(progress).filter((name) => name.startsWith(kind));
  const starred = [...earned("fields.stars."), ...earned("fields.puzzle.")];
  const stars = starred.reduce((sum, name) => sum + progress[name], 0);
  /** @type {[string, string | number][]} */
  const figures = [
    [t("Best score"), number(best.fields)],
    [t("Stars"), stars],
    [t("Solved on the ladder"), earned("fields.puzzle.").length],
    [t("Best endless step"), progress["fields.endless"] ?? "–"],
    [t("Boards cleared"), number(cleared)],
    [t("Paths drawn"), number(paths)],
    [t("Longest path"), longest || "–"],
    [t("Fouls"), number(fouls)],
  ];
  return [{ figures }];
};
