/** What takes the place of the controls once a code is revealed, or while another player moves. */

import { replayPath } from "../../shell/web/addresses.js";
import { h } from "../../shell/web/dom.js";
import { startGame } from "../../shell/web/navigation.js";
import { screenSignal } from "../../shell/web/screen.js";
import { playerName } from "../../shell/web/session.js";
import { challengeButton, compareButton } from "../../shell/web/share.js";
import { number, t, tn } from "../../shell/web/texts.js";
import { button, icon, openDialog } from "../../shell/web/widgets.js";
import { outcomeCard } from "./desk.js";
import { BEIGE, BROWN, sameRules } from "./pieces.js";
import { finalScores, winnersLine } from "./scores.js";

/** @typedef {import("./pieces.js").View} View */
/** @typedef {import("./pieces.js").Session} Session */

/** @param {View} view */
export function headline(view) {
  const { phase, ending, setter, guesser } = view;
  if (ending) return ending;
  return phase === "setting"
    ? t("{name} is choosing a code…", { name: playerName(view, setter ?? 0) })
    : t("{name} is guessing…", { name: playerName(view, guesser) });
}

/** @param {View} view */
export function reward(view) {
  if (view.scores.length === 1) return tn("{n} point", "{n} points", view.points);
  const name = playerName(view, view.guesser);
  return tn("{name} gets {n} point.", "{name} gets {n} points.", view.points, { name });
}

/** @param {Session} session */
export function outcome(session) {
  const { view } = session;
  if (view.phase !== "revealed") return outcomeCard(headline(view));
  const won = view.winners.length > 0 && view.scores.length > 1;
  const played = view.rows.length > 0 || view.status !== "over" || view.scores.length === 1;
  const total = view.status === "over" && view.scores.length === 1 && view.rounds > 1;
  const lines = [
    h(
      "p",
      { class: "cluster centred" },
      played && h("span", {}, won && `${t("Last code:")} `, reward(view)),
      total && h("b", {}, t("Total: {score}", { score: view.score })),
      view.new_best && h("span", { class: "badge" }, icon("trophy"), t("New best!")),
    ),
    view.room &&
      !view.code &&
      h("p", { class: "muted small" }, t("The code is shown once all have finished.")),
  ];
  const title = won ? winnersLine(view) : headline(view);
  return outcomeCard(title, lines, actions(session));
}

/** @param {Session} session */
export function celebrateWinners({ view }) {
  openDialog(winnersLine(view), finalScores(view), playAgain(view)).classList.add("podium");
}

/** @param {Session} session */
async function openReview(session) {
  const screen = screenSignal();
  const review = await import("./coach/review.js");
  if (!screen.aborted) await review.openReview(session);
}

/** @param {Session} session */
function actions(session) {
  const { view } = session;
  const reviewable = view.code && view.rows.length > 0;
  const review = reviewable && button(t("Review"), () => openReview(session), { icon: "chart" });
  if (session.watching) return [session.replaying && review];
  if (view.status !== "over") {
    const next = () => {
      session.send({ next: true });
      return session.settled();
    };
    return [review, button(t("Next code"), next, { kind: "primary" })];
  }
  if (view.room) return [review];
  const replay = button(t("Replay"), replayPath(view), { icon: "eye", kind: "square" });
  const onward = view.day
    ? challengeButton(view, "primary", () => dailyLines(session))
    : playAgain(view);
  return [replay, review, compareButton(view) ?? onward];
}

/** @param {View} view */
function playAgain(view) {
  const { id, devilish, rounds, aside, players, guesser, levels } = view;
  const terms = levels.length > 0 ? { levels } : { ...sameRules(view), devilish, aside };
  const first = (guesser + 1) % players.length;
  const options = { ...terms, rounds, first, players_of: players.length > 1 ? id : undefined };
  // The devilish setter answers the same guesses alike, so it is the same puzzle each time.
  const onward = devilish ? t("Try again") : t("Next code");
  const label = rounds * players.length > 1 ? t("Play again") : onward;
  return button(label, () => startGame({ game: "icecream", ...options }), { kind: "primary" });
}

/**
 * Pooled pegs without their guesses say nothing about the code.
 * @param {Session} session
 */
async function dailyLines(session) {
  const { day, title, rows, cracked, max_rows, hinted } = session.view;
  /** @type {Parlour.ToldReview | null} */
  const review = rows.length > 0 ? await session.ask({ topic: "review" }) : null;
  /** @type {Record<string, string>} */
  const marks = { [BROWN]: "🟤", [BEIGE]: "🔸", ".": "▫️" };
  return [
    `🍦 ${t("Ice Cream Code")} ${day} ${title} ${cracked ? rows.length : "X"}/${max_rows}${hinted ? " 💡" : ""}`,
    ...rows.map(({ pegs }) => [...pegs].map((mark) => marks[mark]).join("")),
    ...(review?.words.figures ?? []).map(({ label, tries }) => `${label}: ${number(tries)}`),
  ];
}
