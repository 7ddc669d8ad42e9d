/** Boards and results that are sent, or have been. */

import { t, tn } from "../../shell/web/texts.js";

/** An empty cell may be an x, as chats cut a dot off the end of a link. @param {string} board */
export const linkedLines = (board) => board.replaceAll("x", ".").split("-");

/** @param {Parlour.FieldsOptions} options of a board that the sender need not have played */
export const sendBoard = async (options) =>
  (await import("../../shell/web/challenge.js")).sendUnplayed("fields", { ...options });

/** @param {import("./words.js").View} view */
export function dailyLines({ day, stars, score }) {
  const result = `${"⭐".repeat(stars)} ${tn("{n} point", "{n} points", score)}`.trim();
  return [`🍬 ${t("Connect the Fields")} ${day}`, result];
}
