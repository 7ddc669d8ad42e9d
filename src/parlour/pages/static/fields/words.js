/** What a view of this game holds, and how the pages speak of it. */

import { number, t } from "../shell/texts.js";

/**
 * @typedef {object} Run
 * @property {"cleared" | "won" | "stuck" | "time" | "gave_up" | null} ending
 * @property {number} level
 * @property {boolean} last whether no board follows this one
 * @property {string} name
 * @property {string[]} board
 * @property {string[]} start
 * @property {string[][]} paths
 * @property {number} left
 * @property {number} stars
 * @property {number | null} seconds
 * @property {number | null} seconds_left
 * @property {boolean} practice
 * @property {boolean} can_undo
 * @property {boolean} surprise
 * @property {number | null} seed
 * @property {{clear: number, speed: number}} [bonus]
 * @property {string[][]} [solution]
 */

/** @typedef {import("../shell/session.js").View & Run} View */
/** @typedef {import("../shell/session.js").Session<View>} Session */
/** @typedef {import("../pages/history.js").Words} Words */

const LEVELS = Array.from({ length: 40 }, (_, i) => i + 1);

/** @param {{day?: string | null, surprise: boolean, level: number}} board */
export function boardKind({ day, surprise, level }) {
  if (day) return t("Daily puzzle");
  return surprise ? t("Surprise {level}", { level }) : t("Board {level}", { level });
}

/**
 * The options that start a new game on this view's board.
 * @param {View} view
 */
export const sameBoard = ({ level, seed, practice }) => ({ game: "fields", level, seed, practice });

/** @type {Words["describe"]} */
export const describe = ({ summary }) => [
  boardKind(summary),
  ...(summary.practice ? [t("Practice")] : []),
];

/** @type {Words["leaderboards"]} */
export const leaderboards = () =>
  LEVELS.map((level) => [`fields.board.${level}`, t("Board {level}", { level })]);

/** @type {Words["statistics"]} */
export const statistics = ({ cleared, paths, longest, fouls }, { best, progress }) => {
  const earned = LEVELS.reduce((sum, level) => sum + (progress[`fields.stars.${level}`] ?? 0), 0);
  /** @type {[string, string | number][]} */
  const figures = [
    [t("Best score"), number(best.fields)],
    [t("Stars"), t("{part} of {whole}", { part: earned, whole: 3 * LEVELS.length })],
    [t("Boards cleared"), number(cleared)],
    [t("Paths drawn"), number(paths)],
    [t("Longest path"), longest || "–"],
    [t("Fouls"), number(fouls)],
  ];
  return [{ figures }];
};
