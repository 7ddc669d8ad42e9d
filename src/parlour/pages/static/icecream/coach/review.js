/** The review of a revealed code: what each guess cost, and what luck did. */

import { fill, h, svg } from "../../shell/dom.js";
import { complain } from "../../shell/problem.js";
import { language, list, number, t, tc, tn } from "../../shell/texts.js";
import { openDialog } from "../../shell/widgets.js";
import { peggedRow, scoops } from "./rows.js";

/** @typedef {Parlour.ReviewedGuess} ReviewedGuess */
/** @typedef {Parlour.Review} Review */
/** @typedef {import("../pieces.js").Rules} Rules */

/** In tries. Less luck or cost than these is not worth a word. */
const NOTABLE_LUCK = 0.3;
const NOTABLE_COST = 0.1;
const CHART = { width: 320, height: 112, top: 22, bottom: 22, side: 20 };

const signed = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  maximumFractionDigits: 2,
});
/** @param {number} tries */
const change = (tries) => signed.format(tries).replace("-", "−");

/** @param {import("../pieces.js").Session} session */
export async function openReview(session) {
  // Opened at once, so that a second tap cannot open a second one.
  const body = h("div", { "aria-live": "polite" }, h("p", {}, t("Thinking…")));
  const dialog = openDialog(t("Review"), body);
  try {
    const review = await session.ask({ topic: "review", duel: session.view.earlier.length });
    body.removeAttribute("aria-live");
    fill(body, reviewOf(review, session.view));
  } catch (error) {
    dialog.close();
    complain(error);
  }
}

/**
 * @param {Review} review
 * @param {Rules} rules
 */
export function reviewOf(review, rules) {
  const { shown, guesses, cracked } = review;
  const { par, cost, luck } = shown;
  /** @param {string} name @param {string} value */
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const details = [
    h(
      "dl",
      { class: "review-sum" },
      figure(t("Best play"), number(par)),
      figure(t("Choices"), change(cost)),
      // Good luck takes tries away, so that the four figures read as a sum.
      figure(luck < 0 ? t("Bad luck") : t("Good luck"), change(-luck)),
      figure(t("Tries"), cracked ? number(guesses.length) : "–"),
    ),
    chart([guesses[0].before, ...guesses.map(({ after }) => after)]),
    h(
      "ol",
      { class: "plain-list review-rows" },
      guesses.map((_, index) => line(review, index, rules)),
    ),
    h(
      "p",
      { class: "muted small" },
      t(
        "All figures count tries. Best play needs {par} on average. A weaker choice adds tries, whatever the code was. Lucky pegs take tries away, and unlucky ones add them.",
        { par },
      ),
    ),
  ];
  return h(
    "div",
    { class: "review stack" },
    h("p", { class: "review-lead" }, skillWords(review), " ", luckWords(luck)),
    h("div", { class: "review-tip" }, h("b", {}, t("Next time")), tip(review, rules)),
    h("details", {}, h("summary", {}, t("Details")), h("div", { class: "stack" }, details)),
  );
}

/**
 * The one thing to try, from the guess that cost most.
 * @param {Review} review
 * @param {Rules} rules
 */
function tip({ guesses }, rules) {
  const thrownAway = guesses.length === rules.max_rows && !guesses.at(-1)?.could_win;
  const costs = guesses.map(({ cost }) => cost);
  const at = thrownAway ? guesses.length - 1 : costs.indexOf(Math.max(...costs));
  const { guess, best, cost } = guesses[at];
  if (!thrownAway && cost < NOTABLE_COST) {
    return h("p", {}, t("Keep playing like this. No guess of yours wasted much."));
  }
  const words = thrownAway
    ? t("On the last row, try a code that fits all the pegs.")
    : fault(guesses, at);
  const better = h("p", { class: "cluster" }, t("Better:"), scoops(best, rules.flavours));
  const played = h("span", { class: "wood" }, peggedRow(guesses[at], at, rules));
  return [h("p", {}, words), played, best !== guess && better];
}

/**
 * @param {ReviewedGuess[]} guesses
 * @param {number} at
 */
function fault(guesses, at) {
  const [{ guess, best, could_win }, row] = [guesses[at], at + 1];
  if (guesses.findIndex((other) => other.guess === guess) < at) {
    return t("Try something new in every row. Row {row} was a repeat.", { row });
  }
  if (new Set(guess).size < new Set(best).size) {
    return t("Try more different flavours at once. Row {row} tested too few.", { row });
  }
  if (!could_win && at > 0) {
    return t("Test your row against the pegs so far. They ruled row {row} out.", { row });
  }
  return t("Pick a row whose pegs will tell you more. Row {row} told you little.", { row });
}

/** @param {Review} review */
function skillWords({ cost, guesses }) {
  if (cost === 0) return t("Perfect play!");
  const each = cost / guesses.length;
  if (each < 0.1) return t("Very close to perfect play.");
  return each < 0.3 ? t("Good play.") : t("Better guesses would have saved tries.");
}

/** @param {number} luck */
function luckWords(luck) {
  if (Math.abs(luck) < NOTABLE_LUCK) return t("Luck made little difference.");
  return luck > 0 ? t("The pegs were lucky.") : t("The pegs were unlucky.");
}

/**
 * @param {ReviewedGuess} guess
 * @param {boolean} lastRow
 * @returns {[string, string]} a class and a word
 */
function verdict({ cost, could_win }, lastRow) {
  if (lastRow && !could_win) return ["weak", tc("a guess", "Weak")];
  if (cost === 0) return ["best", tc("a guess", "Best")];
  if (cost < 0.2) return ["good", tc("a guess", "Good")];
  if (cost < 0.5) return ["fair", tc("a guess", "Fair")];
  return cost < 1 ? ["weak", tc("a guess", "Weak")] : ["weak", tc("a guess", "Wasted")];
}

/**
 * @param {Review} review
 * @param {number} index
 * @param {Rules} rules
 */
function line({ guesses, shown }, index, rules) {
  const guess = guesses[index];
  const { before, after, best } = guess;
  const [cost, luck] = [shown.costs[index], shown.lucks[index]];
  const [kind, word] = verdict(guess, index + 1 === rules.max_rows);
  const facts = [
    // Translators: how many codes fitted before a guess, and how many after it.
    tn("{n} code fitted, then {after}", "{n} codes fitted, then {after}", before, { after }),
    // Translators: {tries} is a signed number of tries, such as +0.25. So it is for luck.
    cost > 0 && t("choice {tries}", { tries: change(cost) }),
    luck > 0 && t("good luck {tries}", { tries: change(-luck) }),
    luck < 0 && t("bad luck {tries}", { tries: change(-luck) }),
  ].filter(Boolean);
  const better = h("p", { class: "cluster" }, t("Best guess:"), scoops(best, rules.flavours));
  return h(
    "li",
    {},
    h("span", { class: "wood" }, peggedRow(guess, index, rules)),
    h("span", { class: `badge ${kind}` }, word),
    h("p", { class: "muted" }, facts.join(" · ")),
    best !== guess.guess && better,
  );
}

/**
 * On a logarithmic scale, where a steeper fall is a guess that told more.
 * @param {number[]} counts of the codes left, at the start and after each guess
 */
function chart(counts) {
  const { width, height, top, bottom, side } = CHART;
  const floor = height - bottom;
  const points = counts.map((count, index) => [
    side + (index * (width - 2 * side)) / (counts.length - 1),
    floor - (Math.log(count) / Math.log(counts[0])) * (floor - top),
  ]);
  const marks = points.flatMap(([x, y], index) => [
    svg("circle", { cx: x, cy: y, r: 4 }),
    svg("text", { x, y: y - 8, class: "count" }, number(counts[index])),
    svg("text", { x, y: height - 4 }, index || t("start")),
  ]);
  const label = t("Codes left: {counts}", { counts: list(counts.map(number)) });
  return h(
    "figure",
    { class: "review-chart" },
    h("figcaption", { class: "muted small" }, t("Codes left after each row")),
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      svg("polygon", { points: [[side, floor], ...points, [width - side, floor]].join(" ") }),
      svg("polyline", { points: points.join(" ") }),
      marks,
    ),
  );
}
