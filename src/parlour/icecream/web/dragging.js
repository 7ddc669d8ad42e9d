/** Dragging a scoop: from the supply to a place, from place to place, or off the row. */

import { h } from "../../shell/web/dom.js";
import { flavourOf, scoop } from "./pieces.js";

/** In pixels. A finger that moves less than this is tapping. */
const WOBBLE = 10;

/**
 * @param {HTMLElement} table anything in it with a `data-digit` can be picked up
 * @param {string[]} flavours
 * @param {(digit: string, from: number | null, to: number | null) => void} onDrop
 */
export function allowDragging(table, flavours, onDrop) {
  /** @type {AbortController | null} */
  let drag = null;

  table.addEventListener("pointerdown", (down) => {
    const source = /** @type {Element} */ (down.target).closest("button[data-digit]");
    const digit = source?.getAttribute("data-digit");
    if (drag || down.button !== 0 || !source || !digit) return;
    drag = new AbortController();
    const { signal } = drag;
    const ghost = h("div", { class: "dragged" }, scoop(flavourOf(digit, flavours)));
    /** @type {HTMLElement | null} */
    let target = null;

    /** @param {HTMLElement | null} slot */
    const aim = (slot) => {
      target?.classList.remove("aimed");
      slot?.classList.add("aimed");
      target = slot;
    };

    /** @param {PointerEvent} event */
    const follow = ({ pointerId, clientX: x, clientY: y, type }) => {
      if (pointerId !== down.pointerId) return;
      if (type === "pointermove") {
        if (!ghost.isConnected && Math.hypot(x - down.clientX, y - down.clientY) < WOBBLE) return;
        if (!ghost.isConnected) document.body.append(ghost);
        ghost.style.translate = `${x}px ${y}px`;
        return aim(nearestSlot(table, x, y));
      }
      // A drag that ends where it began was a clumsy tap, and its click follows.
      const returned = source.contains(document.elementFromPoint(x, y));
      if (type === "pointerup" && ghost.isConnected && !returned) {
        onDrop(digit, placeOf(source), placeOf(target));
      }
      aim(null);
      ghost.remove();
      drag?.abort();
      drag = null;
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, follow, { signal });
    }
  });
}

/** @param {Element | null} slot */
function placeOf(slot) {
  return slot?.hasAttribute("data-place") ? Number(slot.getAttribute("data-place")) : null;
}

/**
 * A drop need not be exact: it counts within a place's own width.
 * @param {HTMLElement} table
 * @param {number} x
 * @param {number} y
 */
function nearestSlot(table, x, y) {
  let [nearest, least] = [/** @type {HTMLElement | null} */ (null), 1];
  for (const slot of table.querySelectorAll("button.slot")) {
    const { left, top, width, height } = slot.getBoundingClientRect();
    const distance = Math.hypot(x - left - width / 2, y - top - height / 2) / width;
    if (distance < least) [nearest, least] = [/** @type {HTMLElement} */ (slot), distance];
  }
  return nearest;
}
