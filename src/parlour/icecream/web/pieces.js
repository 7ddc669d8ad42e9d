/** Scoops and pegs, as pictures and as words. The page needs `_art.html` and `pieces.css`. */

import { svg } from "../../shell/web/dom.js";
import { list, t, tn } from "../../shell/web/texts.js";

/** @typedef {Parlour.RowView} Row */
/** @typedef {Parlour.Games["icecream"]["view"]} View */
/** @typedef {Pick<View, "level" | "doubles" | "flavours" | "length" | "positional" | "max_rows"> & Partial<Parlour.TermsView & Pick<View, "footings" | "guesser">>} Rules */
/** @typedef {import("../../shell/web/session.js").Session<View>} Session */

export const BROWN = "X";
export const BEIGE = "O";
/** Of the flavours in play, in order. */
export const DIGITS = "1234567890";

/** @type {Record<string, string>} */
export const FLAVOUR_NAMES = {
  strawberry: t("strawberry"),
  mango: t("mango"),
  vanilla: t("vanilla"),
  pistachio: t("pistachio"),
  blueberry: t("blueberry"),
  chocolate: t("chocolate"),
  cherry: t("cherry"),
  mint: t("mint"),
  plum: t("plum"),
  liquorice: t("liquorice"),
  // Bulls and Cows has digits for flavours.
  ...Object.fromEntries([...DIGITS].map((digit) => [digit, digit])),
};

/** @param {string} flavour */
export function scoop(flavour) {
  const kind = { "data-flavour": flavour, "data-numbered": DIGITS.includes(flavour) };
  return svg(
    "svg",
    { class: "scoop", viewBox: "0 0 48 56", ...kind, "aria-hidden": true },
    svg("use", { href: "#scoop" }),
    svg("use", { href: `#emblem-${flavour}`, class: "emblem" }),
  );
}

/** @param {string} mark `X`, `O` or `.` */
export function peg(mark) {
  return svg(
    "svg",
    { class: "peg", viewBox: "0 0 24 24", "data-peg": mark, "aria-hidden": true },
    svg("use", { href: `#peg-${mark === "." ? "none" : mark}` }),
  );
}

/**
 * @param {string} digit
 * @param {string[]} flavours those in play
 */
export const flavourOf = (digit, flavours) => flavours[DIGITS.indexOf(digit)];

/**
 * @param {string} row digits
 * @param {string[]} flavours those in play
 */
export function sayRow(row, flavours) {
  return [...row].map((digit) => FLAVOUR_NAMES[flavourOf(digit, flavours)]).join(", ");
}

/**
 * @param {string} code
 * @param {string[]} flavours those in play
 */
export const sayCode = (code, flavours) =>
  t("The code: {flavours}.", { flavours: sayRow(code, flavours) });

/**
 * @param {string} pegs
 * @param {string} mark
 */
export const count = (pegs, mark) => pegs.split(mark).length - 1;

/** @type {Record<string, string>} */
export const PEG_NAMES = { [BROWN]: t("brown peg"), [BEIGE]: t("beige peg"), ".": t("no peg") };

/** @param {{doubles: boolean, rules?: Parlour.Rules}} terms */
export function sayRepeats({ doubles, rules }) {
  if (rules?.repeats === "any") return t("Flavours may repeat.");
  return doubles ? t("One flavour may appear twice.") : t("No flavour twice.");
}

/**
 * The options that name the same rules.
 * @param {Rules} terms
 */
export const sameRules = ({ level, doubles, rules }) =>
  level === "own" ? { rules } : { level, doubles };

/**
 * @param {Row} row
 * @param {number} index
 * @param {{flavours: string[], positional: boolean}} rules
 */
export function describeRow({ guess, pegs }, index, { flavours, positional }) {
  return t("Row {row}: {flavours}. Pegs: {pegs}.", {
    row: index + 1,
    flavours: sayRow(guess, flavours),
    pegs: sayPegs(pegs, positional),
  });
}

/**
 * @param {string} pegs
 * @param {boolean} positional
 */
export function sayPegs(pegs, positional) {
  const [browns, beiges] = [count(pegs, BROWN), count(pegs, BEIGE)];
  if (browns + beiges === 0) return t("no pegs");
  if (positional) return [...pegs].map((mark) => PEG_NAMES[mark]).join(", ");
  return list([
    ...(browns ? [tn("{n} brown peg", "{n} brown pegs", browns)] : []),
    ...(beiges ? [tn("{n} beige peg", "{n} beige pegs", beiges)] : []),
  ]);
}
