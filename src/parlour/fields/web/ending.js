/** The card that says how a board ended, and offers what comes next. */

import { replayPath } from "../../shell/web/addresses.js";
import { h } from "../../shell/web/dom.js";
import { enterGame } from "../../shell/web/navigation.js";
import { challengeButton, compareButton } from "../../shell/web/share.js";
import { number, t } from "../../shell/web/texts.js";
import { button, icon } from "../../shell/web/widgets.js";
import { challengeLine, earnedStars } from "./awards.js";
import { chapterButton } from "./chapters.js";
import { dailyLines } from "./sharing.js";
import { anotherGo, play, playPuzzle } from "./starting.js";
import { isPuzzle } from "./words.js";

/** @typedef {import("./words.js").View} View */
/** @typedef {import("./words.js").Session} Session */

const HEADLINES = {
  cleared: t("Board cleared!"),
  won: t("You cleared the last board!"),
  stuck: t("No paths left"),
  time: t("Time is up"),
  gave_up: t("The game has ended"),
};

const AFTER_HELP = t("After help, the next board starts a new score.");

/** @param {View} view */
export function headline({ ending }) {
  return ending ? HEADLINES[ending] : "";
}

/** @param {Session} session */
export function endingCard(session) {
  const { view } = session;
  const { left, stars, hinted, challenge } = view;
  const starred = left === 0 || !isPuzzle(view);
  return h(
    "section",
    { class: `ending card ${left > 0 ? "lost" : ""}`, tabindex: -1, "aria-label": headline(view) },
    h(
      "header",
      {},
      starred && earnedStars({ stars, unaided: hinted ? 0 : stars }),
      h("h2", {}, headline(view)),
    ),
    !isPuzzle(view) && figures(view),
    view.new_best && h("p", { class: "badge" }, icon("trophy"), t("New best!")),
    challenge && view.challenge_met && !hinted && left === 0 && challengeLine(challenge, true),
    hinted && view.status === "cleared" && h("p", { class: "muted small" }, AFTER_HELP),
    !session.watching && h("div", { class: "actions" }, mainActions(session)),
    h("div", { class: "actions" }, otherActions(session)),
  );
}

/** @param {View} view */
function figures({ bonus, left, score, seconds }) {
  /** @type {[string, string][]} */
  const lines = bonus ? [[t("Clear bonus"), `+${number(bonus.clear)}`]] : [];
  if (bonus && seconds !== null) lines.push([t("Speed bonus"), `+${number(bonus.speed)}`]);
  if (left > 0) lines.push([t("Sweets left"), number(left)]);
  lines.push([t("Score"), number(score)]);
  const rows = lines.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", {}, rows);
}

/**
 * @param {Session} session
 * @param {string} action
 */
const sending = (session, action) => () =>
  session.pending.length > 0 || session.send({ [action]: true });

/** @param {Session} session */
function mainActions(session) {
  const { view } = session;
  const { left, can_undo, rung, level, seed, practice } = view;
  const onward = { icon: "forward", kind: "primary" };
  const retry = can_undo ? sending(session, "retry") : async () => enterGame(await anotherGo(view));
  const again = button(t("Try again"), retry, { icon: "retry", kind: "primary" });
  if (view.room) return [can_undo && left > 0 && again];
  const compare = compareButton(view);
  if (compare) return [compare, can_undo && left > 0 && button(t("Try again"), retry)];
  if (view.day) return [challengeButton(view, "primary", dailyLines(view))];
  if (isPuzzle(view)) {
    const next = () => playPuzzle(rung?.next ?? null);
    if (left === 0) return [button(t("Next puzzle"), next, onward)];
    return [again, button(t("Next puzzle"), next)];
  }
  const startNext = () => play({ seed, practice, level: (level ?? 0) + 1 });
  if (view.status !== "cleared")
    return [again, view.opens_next && button(t("Next board"), startNext)];
  return [button(t("Next board"), view.hinted ? startNext : sending(session, "next"), onward)];
}

/** @param {Session} session */
function otherActions(session) {
  const { view, watching, replaying } = session;
  /** @type {(label: string, picture: string, action: string | (() => unknown)) => HTMLElement} */
  const small = (label, picture, action) =>
    button(label, action, { icon: picture, kind: "square" });
  const openReview = async () => (await import("./review.js")).openReview(session);
  const review = view.solution && view.left > 0 && button(t("Review"), openReview);
  // A review is of the game's last board.
  if (watching) return [replaying && view.status === "over" && review];
  const undo = view.can_undo && view.left > 0 && small(t("Undo"), "undo", sending(session, "undo"));
  // A race's board stays a secret until all have finished it, and so does its solution.
  const send = view.solution && !view.day && !view.link && challengeButton(view, "square");
  if (view.room) return [undo, review, send];
  if (isPuzzle(view))
    return [undo, review, send, button(t("All puzzles"), "fields/ladder/", { icon: "puzzle" })];
  return [
    undo,
    review,
    view.status === "cleared" && small(t("End this game"), "flag", sending(session, "stop")),
    small(t("Replay"), "eye", replayPath(view)),
    send,
    button(t("Map"), "fields/"),
    view.missed && chapterButton(view.missed),
  ];
}
