/**
 * One tap, one action. For a moment after a control is tapped, a shield lies where it was, so the
 * second half of a double tap reaches neither it nor whatever has taken its place. Controls that
 * are meant to be tapped again and again are inside an element with `data-repeats`.
 */

import { h, topLayer } from "./dom.js";

/** Milliseconds. The slowest double taps are about 300 apart. */
const BRIEFLY = 450;
/** In pixels. A mouse that has moved further is aiming at something new. */
const WOBBLE = 12;

/** @type {(() => void) | undefined} */
let lower;

/** @param {MouseEvent} tap */
export function shieldTaps(tap) {
  const control = tap.target instanceof Element && tap.target.closest("button, a[href]");
  // Keys and screen readers click with no `detail`.
  if (!control || tap.detail === 0 || control.closest("[data-repeats], [data-board]")) return;
  lower?.();
  const { left, top, width, height } = control.getBoundingClientRect();
  const shield = h("div", { class: "shield", popover: "manual", onmousedown: keepFocus });
  for (const [side, pixels] of Object.entries({ left, top, width, height })) {
    shield.style.setProperty(side, `${pixels}px`);
  }

  const raise = () => {
    if (shield.parentNode === topLayer()) return;
    topLayer().append(shield);
    shield.showPopover?.();
  };
  const changes = new MutationObserver(raise);
  changes.observe(document, { subtree: true, childList: true, attributeFilter: ["open"] });
  raise();

  const lowered = new AbortController();
  const lowerThis = () => {
    lowered.abort();
    changes.disconnect();
    shield.remove();
  };
  lower = lowerThis;
  shield.animate(null, BRIEFLY).onfinish = lowerThis;
  /** @param {PointerEvent} move */
  const follow = ({ pointerType, clientX, clientY }) => {
    const moved = Math.hypot(clientX - tap.clientX, clientY - tap.clientY) > WOBBLE;
    if (moved && pointerType === "mouse") lowerThis();
  };
  addEventListener("pointermove", follow, { signal: lowered.signal });
}

/** @param {Event} event */
const keepFocus = (event) => event.preventDefault();
