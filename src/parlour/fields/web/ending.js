/** The card that says how a board ended, and offers what comes next. */

import { h } from "../../shell/web/dom.js";
import { enterGame } from "../../shell/web/navigation.js";
import { challengeButton, compareButton } from "../../shell/web/share.js";
import { number, t } from "../../shell/web/texts.js";
import { aloudButton, button, icon } from "../../shell/web/widgets.js";
import { challengeLine, earnedStars } from "./awards.js";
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

const MOST_BUTTONS = 3;
const AFTER_HELP = t("After help, the next board starts a new score.");

/** @param {View} view */
export function headline({ ending }) {
  return ending ? HEADLINES[ending] : "";
}

/**
 * @param {Session} session
 * @param {boolean} isFresh whether the board has ended just now
 */
export function endingCard(session, isFresh) {
  const { view } = session;
  const { left, stars, hinted, challenge } = view;
  const starred = left === 0 || !isPuzzle(view);
  const buttons = actions(session)
    .filter((offered) => offered instanceof HTMLElement)
    .slice(0, MOST_BUTTONS);
  buttons[0]?.classList.add("primary");
  const looks = `ending card ${left > 0 ? "lost" : ""} ${isFresh ? "fresh" : ""}`;
  return h(
    "section",
    { class: looks, tabindex: -1, "aria-label": headline(view) },
    h(
      "header",
      {},
      starred && earnedStars({ stars, unaided: hinted ? 0 : stars }),
      h("div", {}, h("h2", {}, headline(view)), aloudButton()),
    ),
    !isPuzzle(view) && figures(view),
    !isPuzzle(view) && parLine(session, isFresh),
    view.new_best && h("p", { class: "badge" }, icon("trophy"), t("New best!")),
    challenge && view.challenge_met && !hinted && left === 0 && challengeLine(challenge, true),
    hinted && view.status === "cleared" && h("p", { class: "muted small" }, AFTER_HELP),
    h("div", { class: "actions" }, buttons),
  );
}

/**
 * It keeps its room while the solver thinks, so that no button moves from under a finger.
 * @param {Session} session
 * @param {boolean} isFresh
 */
function parLine(session, isFresh) {
  const { view, watching, replaying } = session;
  // The solver is asked about a game's last board.
  if (!view.solution || (watching && !(replaying && view.status === "over"))) return null;
  const line = h("p", { class: "par" });
  import("./par.js").then(({ showPar }) => line.isConnected && showPar(line, session, isFresh));
  return line;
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

/**
 * What might come next, the most useful first.
 * @param {Session} session
 */
function actions(session) {
  const { view, watching, replaying } = session;
  const { left, can_undo, rung, level, seed, practice } = view;
  const openReview = async () => (await import("./review.js")).openReview(session);
  // A race's board stays a secret until all have finished it, and so does its solution.
  const review =
    view.solution &&
    (left > 0 || !isPuzzle(view)) &&
    button(t("Review"), openReview, { icon: "eye" });
  const send =
    view.solution &&
    !view.link &&
    challengeButton(view, "", view.day ? () => dailyLines(session) : undefined);
  if (watching) return replaying && view.status === "over" ? [review, !view.room && send] : [];

  const retry = can_undo ? sending(session, "retry") : async () => enterGame(await anotherGo(view));
  const again = button(t("Try again"), retry, { icon: "retry" });
  const mayUndo = can_undo && left > 0;
  const undo = mayUndo && button(t("Undo"), sending(session, "undo"), { icon: "undo" });
  if (view.room) return [mayUndo && again, undo, review, send];
  const compare = compareButton(view);
  if (compare) return [compare, mayUndo && again, review];
  if (view.day) return [send, review];
  const onward = { icon: "forward" };
  if (isPuzzle(view)) {
    const next = button(t("Next puzzle"), () => playPuzzle(rung?.next ?? null), onward);
    return left > 0 ? [again, next, review] : [next, send];
  }
  const startNext = () => play({ seed, practice, level: (level ?? 0) + 1 });
  const carriesOn = view.status === "cleared" && !view.hinted;
  const next =
    view.opens_next &&
    button(t("Next board"), carriesOn ? sending(session, "next") : startNext, onward);
  return left > 0 ? [again, undo || next, review, send] : [next || again, review, send];
}
