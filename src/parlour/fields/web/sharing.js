/** Boards and results that are sent, or have been. */

import { t, tn } from "../../shell/web/texts.js";

/** An empty cell may be an x, as chats cut a dot off the end of a link. @param {string} board */
export const linkedLines = (board) => board.replaceAll("x", ".").split("-");

/** @param {Parlour.FieldsOptions} options of a board that the sender need not have played */
export const sendBoard = async (options) =>
  (await import("../../shell/web/challenge.js")).sendUnplayed("fields", { ...options });

/** Par tells skill from speed. @param {import("./words.js").Session} session */
export async function dailyLines(session) {
  const { day, level, stars, score, hinted } = session.view;
  const result = `${"⭐".repeat(stars)} ${tn("{n} point", "{n} points", score)}`.trim();
  /** @type {Parlour.Par} */
  const { words } = await session.ask({ topic: "par" });
  return [
    `🍬 ${t("Connect the Fields")} ${day}${hinted ? " 💡" : ""}`,
    `${t("Board of level {level}", { level: level ?? 1 })}: ${result}`,
    `🧠 ${words}`,
  ];
}
