/** Rows as the coach shows them. */

import { h } from "../../../shell/web/dom.js";
import { describeRow, flavourOf, peg, sayRow, scoop } from "../pieces.js";

/**
 * @param {string} row digits
 * @param {string[]} flavours those in play
 */
export function scoops(row, flavours) {
  return h(
    "span",
    { class: "scoops", role: "img", "aria-label": sayRow(row, flavours) },
    [...row].map((digit) => scoop(flavourOf(digit, flavours))),
  );
}

/**
 * @param {import("../pieces.js").Row} row
 * @param {number} index
 * @param {{flavours: string[], positional: boolean}} rules
 */
export function peggedRow(row, index, rules) {
  const [{ guess, pegs }, { flavours, positional }] = [row, rules];
  const places = [...guess].map((digit, place) => [
    scoop(flavourOf(digit, flavours)),
    positional && peg(pegs[place]),
  ]);
  return h(
    "span",
    { class: "scoops pegged", role: "img", "aria-label": describeRow(row, index, rules) },
    h("b", {}, index + 1),
    places.flat(),
    !positional && h("span", { class: "pool" }, [...pegs].map(peg)),
  );
}

/**
 * A hint as a picture: the places of the code, or a scoop that is crossed out.
 * @param {Parlour.Act} act
 * @param {{flavours: string[], length: number}} rules
 */
export function actPicture({ kind, flavour, places }, { flavours, length }) {
  const own = () => scoop(flavourOf(flavour, flavours));
  const crossed = () => h("span", { "data-crossed": true }, own());
  /** @param {() => Element} mark */
  const row = (mark) =>
    Array.from({ length }, (_, at) => h("span", { class: "spot" }, places.includes(at) && mark()));
  const maybe = () => [own(), ...row(() => h("b", {}, "?"))];
  const parts = {
    at: () => row(own),
    not_at: () => row(crossed),
    absent: crossed,
    present: maybe,
    twice: () => [own(), ...maybe()],
    not_twice: () => [own(), crossed()],
  }[kind]();
  return h("span", { class: "scoops act", "data-act": kind, "aria-hidden": true }, parts);
}

/** Where a note makes the board scroll, bring the last row that matters into sight. */
export function showLatestRow() {
  const rows = document.querySelectorAll(".rows :is(.building, [data-pointed])");
  rows[rows.length - 1]?.scrollIntoView({ block: "nearest" });
}
