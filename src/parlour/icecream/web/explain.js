/** What a row's pegs mean, as lines of the note. */

import { h } from "../../shell/web/dom.js";
import { askCoach } from "./coach/screens.js";
import { peg } from "./pieces.js";

/**
 * A game under way brings the meanings of its rows along. For other rows the coach is asked.
 * @param {Pick<Parlour.IceCreamView, "rows" | "flavours" | "positional"> & Partial<Parlour.IceCreamView>} board
 * @param {number} row
 */
export async function explainRow({ rows, flavours, positional, meanings }, row) {
  const known = meanings?.[row];
  return explainPegs(known ?? (await askCoach("pegs", { flavours, positional, ...rows[row] })));
}

/** @param {Parlour.PegMeaning[]} meaning */
export function explainPegs(meaning) {
  return meaning.map(({ peg: mark, text }) =>
    // A line may begin with a flavour's name.
    h("p", { class: "peg-line" }, mark && peg(mark), text[0].toUpperCase() + text.slice(1)),
  );
}
