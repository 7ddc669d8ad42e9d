/** Numbers as the learner's language writes them, and fields in which to type them. */

import { set } from "../../shell/web/dom.js";
import { toast } from "../../shell/web/notices.js";
import { language, t } from "../../shell/web/texts.js";

const LARGEST = 1e15;
const NUDGE = 0.01;

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
function format(value, options) {
  const key = JSON.stringify(options);
  const known =
    formats.get(key) ?? new Intl.NumberFormat(language, { useGrouping: false, ...options });
  formats.set(key, known);
  return known
    .format(value)
    .replace(/^-(?=[0.,]*$)/, "")
    .replaceAll("-", "−");
}

/**
 * @param {number} value
 * @param {number} most decimals
 * @param {number} [least]
 */
export const decimals = (value, most, least = 0) =>
  format(value, { maximumFractionDigits: most, minimumFractionDigits: least });

/**
 * For numbers of any size, such as a gradient late in training.
 * @param {number} value
 * @param {number} count
 */
export function digits(value, count) {
  const size = Math.abs(value);
  if (size >= 10 ** count && size < LARGEST) return decimals(value, 0);
  const notation = size !== 0 && (size < 1e-6 || size >= LARGEST) ? "scientific" : "standard";
  return format(value, { maximumSignificantDigits: count, notation });
}

/**
 * To nine decimals, as the workbook shows it, unless that would leave too little to see.
 * @param {number} value
 */
export const inFull = (value) => (Math.abs(value) < 1e-6 ? digits(value, 4) : decimals(value, 9));

/**
 * A table's value as it was given.
 * @param {number} value
 * @param {string[]} [words] its column's, if it has any
 */
export const spelt = (value, words = []) => words[value] ?? digits(value, 6);

/** @param {number} share */
export const percent = (share) => format(share, { style: "percent", maximumFractionDigits: 1 });

/**
 * Either decimal mark will do, in any language. NaN for anything else.
 * @param {string} text
 */
function parse(text) {
  const plain = text.trim().replaceAll("−", "-").replace(",", ".");
  const valid = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain);
  return valid && Math.abs(Number(plain)) < LARGEST ? Number(plain) : Number.NaN;
}

/**
 * A field that reports each number as it is typed. Left with anything else in it, it says so, and
 * the number from before the typing stays: 150 must not leave the 15 that it began as.
 * @param {HTMLInputElement} input
 * @param {(value: number) => void} onNumber
 * @param {{places: number, allows?: (value: number) => boolean, rule?: string}} options
 * @returns {(value: number) => void} shows a number
 */
export function numberField(input, onNumber, { places, allows = () => true, rule }) {
  let held = 0;
  let before = 0;
  let typing = false;

  function read() {
    const value = parse(input.value);
    const good = !Number.isNaN(value) && allows(value);
    set(input, { "aria-invalid": good ? null : true });
    typing = true;
    if (good || held !== before) onNumber(good ? value : before);
    typing = false;
  }

  /** @param {number} value */
  function show(value) {
    held = value;
    if (typing) return;
    before = value;
    // A large number gives up decimals, to fit.
    const extra = Math.abs(value) < 10 ? 0 : Math.floor(Math.log10(Math.abs(value)));
    input.value = decimals(value, Math.max(0, places - extra));
    set(input, { "aria-invalid": null });
  }

  input.addEventListener("input", read);
  input.addEventListener("change", () => {
    before = held;
    if (!input.hasAttribute("aria-invalid")) return;
    toast(rule ?? t("Type a number, such as {example}.", { example: decimals(-0.25, 2) }));
    show(held);
  });
  input.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const value = Number((held + direction * NUDGE).toFixed(places));
    if (allows(value)) onNumber(value);
  });
  return show;
}
