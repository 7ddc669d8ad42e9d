/** Small parts that every page builds in the same way. */

import { address } from "./addresses.js";
import { h, set, svg } from "./dom.js";
import { t, tn } from "./texts.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {string} name one of templates/_icons.html
 * @param {string} [extra] further classes
 */
export function icon(name, extra = "") {
  const picture = svg("use", { href: `#icon-${name}` });
  return svg("svg", { class: `icon ${extra}`, viewBox: "0 0 24 24", "aria-hidden": true }, picture);
}

/**
 * A button, or a link if `action` is a path. With the class `square` it shows its icon only.
 * @param {string} label
 * @param {string | ((event: Event) => unknown)} action
 * @param {{icon?: string, kind?: string, repeats?: boolean}} [looks] one that `repeats` takes
 *   quick taps as so many actions
 */
export function button(label, action, { icon: name, kind = "", repeats = false } = {}) {
  const square = kind.includes("square");
  const looks = {
    class: `button ${kind}`,
    "data-repeats": repeats,
    ...(square && { "aria-label": label, title: label }),
  };
  const content = [name && icon(name), !square && h("span", {}, label)];
  return typeof action === "string"
    ? h("a", { ...looks, href: address(action) }, content)
    : h("button", { ...looks, type: "button", onclick: action }, content);
}

/** `aloud.js` shows it if there is a voice, and reads the headings and paragraphs of its parent. */
export function aloudButton() {
  const looks = { icon: "sound", kind: "quiet square aloud" };
  return set(
    button(t("Read aloud"), () => {}, looks),
    { "aria-pressed": false },
  );
}

/** @param {number} earned out of three */
export function stars(earned) {
  return h(
    "span",
    { class: "stars", role: "img", "aria-label": tn("{n} star", "{n} stars", earned) },
    [1, 2, 3].map((star) => icon("star", star <= earned ? "earned" : "")),
  );
}

/**
 * @param {string} game whose `treats.svg` has one for each chapter
 * @param {number} chapter
 */
export function treat(game, chapter) {
  const href = new URL(`../../${game}/web/treats.svg#treat-${chapter}`, import.meta.url);
  return svg("svg", { viewBox: "0 0 64 64", "aria-hidden": true }, svg("use", { href }));
}

/**
 * Open a dialog that leaves the page when it is closed.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = button(t("Close"), () => dialog.close(), { icon: "close", kind: "quiet square" });
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "stack" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} question
 * @param {string | Child[]} consequence
 * @param {string} yes
 * @param {AbortSignal} [moot] withdraws the question
 * @returns {Promise<boolean>}
 */
export function confirm(question, consequence, yes, moot) {
  const dialog = openDialog(
    question,
    typeof consequence === "string" ? h("p", {}, consequence) : consequence,
    h(
      "div",
      { class: "cluster" },
      button(yes, () => dialog.close("yes"), { kind: "primary" }),
      button(t("Cancel"), () => dialog.close()),
    ),
  );
  moot?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
