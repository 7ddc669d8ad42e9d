/** Building and finding elements. Text always goes in as text, never as markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Attributes */
/** @typedef {(event: any) => unknown} Action */

const ACTS = ["click", "submit"];

/**
 * While the promise that an action returns is pending, its control is busy and does not fire.
 * @param {Element} control
 * @param {Action} action
 * @returns {Action}
 */
function oneAtATime(control, action) {
  return (event) => {
    const busy = control.getAttribute("aria-busy") === "true";
    if (busy || event.type === "submit") event.preventDefault();
    if (busy) return;
    const work = action(event);
    if (!(work instanceof Promise)) return;
    control.setAttribute("aria-busy", "true");
    work.finally(() => control.removeAttribute("aria-busy"));
  };
}

/**
 * Set attributes, where `onclick` and the like add listeners, and `false` or null removes one.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      const [type, action] = [name.slice(2), /** @type {Action} */ (value)];
      element.addEventListener(type, ACTS.includes(type) ? oneAtATime(element, action) : action);
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((c) => (c instanceof Node ? c : String(c))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * The element that the page's template promises.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {E}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * Say what a button does, or a form when it is submitted.
 * @param {string | Element} control or its selector
 * @param {Action} action
 */
export function onTap(control, action) {
  const element = typeof control === "string" ? find(control) : control;
  set(element, { [element instanceof HTMLFormElement ? "onsubmit" : "onclick"]: action });
}

/** Nothing outside an open dialog can be seen, heard or tapped. */
export const topLayer = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const calm = () => lessMotion.matches;

/**
 * Animate, unless the player has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, keyframes, options) {
  return calm() ? null : element.animate(keyframes, options);
}

/** @param {Element} element */
export function shake(element) {
  animate(element, { translate: ["0", "-6px", "6px", "-4px", "4px", "0"] }, { duration: 320 });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** For work that need not be in the next frame, and would make it late. @param {() => void} work */
export function afterFrame(work) {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}
