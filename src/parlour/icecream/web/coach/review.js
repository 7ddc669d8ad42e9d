/** The review of a revealed code: what each guess cost, and what luck did. */

import { fill, h, svg } from "../../../shell/web/dom.js";
import { complain } from "../../../shell/web/problem.js";
import { list, number, t } from "../../../shell/web/texts.js";
import { openDialog } from "../../../shell/web/widgets.js";
import { peggedRow, scoops } from "./rows.js";

/** @typedef {Parlour.ToldReview} Review */
/** @typedef {import("../pieces.js").Rules} Rules */

const CHART = { width: 320, height: 112, top: 22, bottom: 22, side: 20 };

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
  const { guesses, words } = review;
  const figures = words.figures.map(({ label, tries }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, number(tries))),
  );
  const details = [
    h("dl", { class: "review-sum" }, figures),
    chart([guesses[0].before, ...guesses.map(({ after }) => after)]),
    h(
      "ol",
      { class: "plain-list review-rows" },
      guesses.map((_, index) => line(review, index, rules)),
    ),
    h("p", { class: "muted small" }, words.key),
  ];
  return h(
    "div",
    { class: "review stack" },
    h("p", { class: "review-lead" }, words.lead.join(" ")),
    tip(review, rules),
    h("details", {}, h("summary", {}, t("Details")), h("div", { class: "stack" }, details)),
  );
}

/**
 * @param {Review} review
 * @param {Rules} rules
 */
function tip({ guesses, words }, rules) {
  if (!words.tip) return null;
  const { text, row, better } = words.tip;
  return h(
    "div",
    { class: "review-tip" },
    h("b", {}, t("Next time")),
    h("p", {}, text),
    row !== null && h("span", { class: "wood" }, peggedRow(guesses[row - 1], row - 1, rules)),
    betterRow(better, rules),
  );
}

/**
 * @param {Parlour.BetterRow | null} better
 * @param {Rules} rules
 */
const betterRow = (better, { flavours }) =>
  better && h("p", { class: "cluster" }, better.label, scoops(better.guess, flavours));

/**
 * @param {Review} review
 * @param {number} index
 * @param {Rules} rules
 */
function line({ guesses, words }, index, rules) {
  const { tone, word, codes, figures, better } = words.rows[index];
  const facts = [codes, ...figures.map(({ label, tries }) => `${label} ${number(tries)}`)];
  return h(
    "li",
    {},
    h("span", { class: "wood" }, peggedRow(guesses[index], index, rules)),
    h("span", { class: `badge ${tone}` }, word),
    h("p", { class: "muted" }, facts.join(" · ")),
    betterRow(better, rules),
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
