/** gettext for scripts. The page brings the translations that its scripts use. */

import { find } from "./dom.js";

/** @type {Record<string, string | string[]>} */
const messages = {};
const forms = learnTexts(document);

/**
 * @param {Document} page
 * @returns {string} which plural form each number up to 199 takes
 */
export function learnTexts(page) {
  const brought = JSON.parse(find("#texts", page).textContent ?? "");
  Object.assign(messages, brought.messages);
  return brought.forms;
}

export const language = document.documentElement.lang;
// The texts are British, and so are the commas in their lists.
const locale = language === "en" ? "en-GB" : language;
const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });
const lists = new Intl.ListFormat(locale);

/** @typedef {Record<string, string | number | string[]>} Values */

/** @param {number} value */
export const number = (value) => numbers.format(value);

/** @param {string[]} items */
export const list = (items) => lists.format(items);

/**
 * @param {Date} moment
 * @param {Intl.DateTimeFormatOptions} options
 */
export const date = (moment, options) => moment.toLocaleString(locale, options);

/**
 * @param {string} template
 * @param {Values} values
 */
function format(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    if (typeof value === "number") return number(value);
    return Array.isArray(value) ? list(value) : value;
  });
}

/**
 * @param {string} message
 * @param {Values} [values]
 */
export function t(message, values = {}) {
  return format(String(messages[message] || message), values);
}

/**
 * A text that agrees with the number `{n}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} n
 * @param {Values} [values]
 */
export function tn(singular, plural, n, values = {}) {
  const form = Number(forms[n < 100 ? n : 100 + (n % 100)]);
  return format(messages[singular]?.[form] || (n === 1 ? singular : plural), { n, ...values });
}

/**
 * A text whose translation depends on where it stands.
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function tc(context, message, values = {}) {
  return format(String(messages[`${context}\x04${message}`] || message), values);
}
