/** The controls with which a guess about a file is overruled. */

import { h, set } from "../../shell/web/dom.js";

export const CODE_PAGES = [1250, 1251, 1252, 1257].map((page) => [`cp${page}`, `Windows-${page}`]);

/**
 * @param {string} name
 * @param {string[][]} options each a value and its label
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function select(name, options, chosen, onChange) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const control = h("select", { class: "input", name }, items);
  return set(control, { onchange: () => onChange(control.value) });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);
