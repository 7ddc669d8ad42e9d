/** Every flavour against every place, under a line for the whole code. */

import { h } from "../../shell/web/dom.js";
import { DIGITS } from "./pieces.js";

/**
 * @param {{flavours: string[], length: number}} rules
 * @param {(digit: string, place: number | null) => HTMLElement} cell null is for the whole code
 */
export function flavourGrid({ flavours, length }, cell) {
  const places = Array.from({ length }, (_, place) => place);
  const lines = [null, ...places].map((line) => {
    const dots = places.map((place) => h("i", { "data-on": line === null || line === place }));
    const cells = flavours.map((_, at) => cell(DIGITS[at], line));
    return h("div", {}, h("span", { class: "where" }, dots), cells);
  });
  return h("div", { class: "flavour-grid wood", "data-board": true }, lines);
}
