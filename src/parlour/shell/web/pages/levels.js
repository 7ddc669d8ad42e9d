/** A player's level, picked from three pictures. */

import { call } from "../call.js";
import { h, svg } from "../dom.js";
import { forgetOptions } from "../memory.js";
import { t } from "../texts.js";

/** @typedef {NonNullable<Parlour.Me["level"]>} Level */

/** Each has one more scoop. @type {[Level, string][]} */
export const LEVELS = [
  ["beginner", t("Beginner")],
  ["regular", t("Regular")],
  ["expert", t("Expert")],
];
const SCOOPS = ["#fc7ea8", "#a0d871", "#ffb82d"];

/** @param {number} count of scoops */
const cone = (count) =>
  svg(
    "svg",
    { viewBox: "0 0 32 64", width: 28, height: 56, stroke: "#43261c", "stroke-width": 2 },
    svg("path", { d: "M7 43l9 19 9-19z", fill: "#f0b562", "stroke-linejoin": "round" }),
    SCOOPS.slice(0, count).map((fill, n) =>
      svg("circle", { cx: 16, cy: 37 - 13 * n, r: 9.5, fill }),
    ),
  );

/**
 * @param {string} legend
 * @param {Level | undefined} present
 * @param {(level: Level) => unknown} pick
 */
export function levelChoices(legend, present, pick) {
  const choices = LEVELS.map(([level, label], n) => {
    const onclick = () => {
      for (const each of choices) each.ariaPressed = String(each === choices[n]);
      return pick(level);
    };
    const looks = { type: "button", class: "choice", "aria-pressed": level === present };
    return h("button", { ...looks, onclick }, cone(n + 1), label);
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, choices));
}

/** @param {Level} level */
export async function chooseLevel(level) {
  await call("choose_level", { level });
  forgetOptions();
}
