/** Boards and results, as links and texts to send. */

import { link } from "../../shell/web/addresses.js";
import { share } from "../../shell/web/share.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";

/** An empty cell is an x, as chats cut a dot off the end of a link. @param {string[]} board */
export const ownBoardLink = (board) =>
  link(`fields/?board=${board.join("-").replaceAll(".", "x")}`);

/** @param {string} board as a link has it */
export const linkedLines = (board) => board.replaceAll("x", ".").split("-");

/**
 * @param {import("./words.js").Session} session on a surprise board, or one of the player's own
 * @param {string} kind
 */
export function shareButton(session, kind) {
  const send = () => {
    const { level, seed, start } = session.view;
    return share(seed === null ? ownBoardLink(start) : link(`fields/?level=${level}&seed=${seed}`));
  };
  return button(t("Give a friend this board"), send, { icon: "share", kind });
}

/** @param {import("./words.js").View} view */
export function shareDaily({ day, stars, score }) {
  const result = `${"⭐".repeat(stars)} ${tn("{n} point", "{n} points", score)}`.trim();
  return share([`🍬 ${t("Connect the Fields")} ${day}`, result, link("")].join("\n"));
}
