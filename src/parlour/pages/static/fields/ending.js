/** The card that says how a board ended, and offers what comes next. */

import { link, replayPath } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { startGame } from "../shell/navigation.js";
import { share } from "../shell/share.js";
import { number, t, tn } from "../shell/texts.js";
import { button, icon, stars } from "../shell/widgets.js";
import { openReview } from "./review.js";
import { sameBoard } from "./words.js";

/** @typedef {import("./words.js").View} View */
/** @typedef {import("./words.js").Session} Session */

const HEADLINES = {
  cleared: t("Board cleared!"),
  won: t("You cleared the last board!"),
  stuck: t("No paths left"),
  time: t("Time is up"),
  gave_up: t("The round has ended"),
};

/** @param {View} view */
export const headline = ({ ending }) => (ending ? HEADLINES[ending] : "");

/** @param {Session} session */
export function isRecord({ view, me }) {
  const timed = view.seconds !== null && !view.room;
  return timed && view.status === "over" && me !== undefined && view.score > me.best.fields;
}

/** @param {Session} session */
export function endingCard(session) {
  const { view } = session;
  const { bonus, left, score } = view;
  /** @type {[string, string][]} */
  const lines = bonus ? [[t("Clear bonus"), `+${number(bonus.clear)}`]] : [];
  if (bonus && view.seconds !== null) lines.push([t("Speed bonus"), `+${number(bonus.speed)}`]);
  lines.push([t("Score"), number(score)]);
  return h(
    "section",
    { class: "ending card", tabindex: -1, "aria-label": headline(view) },
    stars(view.stars),
    h("h2", {}, headline(view)),
    left > 0 && h("p", { class: "muted" }, tn("{n} cell is left.", "{n} cells are left.", left)),
    h(
      "dl",
      {},
      lines.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
    isRecord(session) && h("p", { class: "badge" }, icon("trophy"), t("New best!")),
    !session.watching && actions(session),
  );
}

/** @param {Session} session */
function actions(session) {
  const { view } = session;
  /** @type {(label: string, picture: string, action: string | (() => unknown)) => HTMLElement} */
  const small = (label, picture, action) =>
    button(label, action, { icon: picture, kind: "square" });
  const lost = view.solution && view.left > 0;
  const own = !view.room;
  const undo = () => session.pending.length > 0 || session.send({ undo: true });
  const others = [
    view.can_undo && view.left > 0 && small(t("Undo"), "undo", undo),
    lost && button(t("Review"), () => openReview(session)),
    own && view.status === "over" && small(t("Replay"), "eye", replayPath(view)),
    own &&
      !view.day &&
      view.seed !== null &&
      small(t("Give a friend this board"), "share", () => share(boardLink(view))),
    own && button(t("Map"), "fields/"),
  ];
  return [
    h("div", { class: "actions" }, own && mainActions(session)),
    h("div", { class: "actions" }, others),
  ];
}

/** @param {Session} session */
function mainActions(session) {
  const { view } = session;
  const primary = { kind: "primary" };
  if (view.day)
    return [button(t("Share"), () => share(dailyText(view)), { ...primary, icon: "share" })];
  /** @param {string} action */
  const send = (action) => () => session.pending.length > 0 || session.send({ [action]: true });
  if (view.status === "cleared") return [button(t("Next board"), send("next"), primary)];
  const again = view.practice ? send("retry") : () => startGame(sameBoard(view));
  // A star opens the next board, as the start of a new game.
  const onward = view.stars > 0 && !view.last;
  const next = () => startGame({ ...sameBoard(view), level: view.level + 1 });
  return [button(t("Try again"), again, primary), onward && button(t("Next board"), next)];
}

/** @param {View} view */
const boardLink = ({ level, seed }) => link(`fields/?level=${level}&seed=${seed}`);

/** @param {View} view */
function dailyText({ day, stars, score }) {
  const result = `${"⭐".repeat(stars)} ${tn("{n} point", "{n} points", score)}`.trim();
  return [`🍬 ${t("Connect the Fields")} ${day}`, result, link("")].join("\n");
}
