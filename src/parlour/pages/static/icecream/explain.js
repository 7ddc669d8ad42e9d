/** What a row's pegs mean. It is worked out from the row alone, so it can reveal nothing more. */

import { h } from "../shell/dom.js";
import { t, tn } from "../shell/texts.js";
import { BEIGE, BROWN, count, FLAVOUR_NAMES, flavourOf, peg } from "./pieces.js";

/**
 * @param {import("./pieces.js").Row} row
 * @param {{flavours: string[], positional: boolean}} rules
 */
export function explainPegs(row, { flavours, positional }) {
  const lines = positional ? byPlace(row, flavours) : pooled(row);
  return lines.map(([mark, words]) => h("p", { class: "peg-line" }, mark && peg(mark), words));
}

/**
 * @param {import("./pieces.js").Row} row
 * @param {string[]} flavours
 */
function byPlace({ guess, pegs }, flavours) {
  const lines = [...guess].map((digit, place) => {
    const flavour = FLAVOUR_NAMES[flavourOf(digit, flavours)];
    const mark = pegs[place];
    if (mark === BROWN) return [mark, t("{flavour}: in the right place.", { flavour })];
    if (mark === BEIGE) return [mark, t("{flavour}: in the code, but elsewhere.", { flavour })];
    const twinHasPeg = [...guess].some((other, i) => other === digit && pegs[i] !== ".");
    return twinHasPeg
      ? [mark, t("{flavour} again: the code has no more of it, so no peg.", { flavour })]
      : [mark, t("{flavour}: not in the code.", { flavour })];
  });
  return lines.map(([mark, words]) => [mark, words[0].toUpperCase() + words.slice(1)]);
}

/** @param {import("./pieces.js").Row} row */
function pooled({ guess, pegs }) {
  const [browns, beiges] = [count(pegs, BROWN), count(pegs, BEIGE)];
  if (browns + beiges === 0) return [[".", t("None of these flavours is in the code.")]];
  const lines = [];
  if (browns) {
    const words = tn(
      "{n} scoop is in the right place.",
      "{n} scoops are in the right place.",
      browns,
    );
    lines.push([BROWN, words]);
  }
  if (beiges) {
    const words = tn(
      "{n} scoop is in the code, but elsewhere.",
      "{n} scoops are in the code, but elsewhere.",
      beiges,
    );
    lines.push([BEIGE, words]);
  }
  if (new Set(guess).size < guess.length && pegs.includes(".")) {
    lines.push([".", t("A scoop of the code earns one peg at most.")]);
  }
  if (browns < guess.length) lines.push(["", t("Pegs do not say which scoops.")]);
  return lines;
}
