/** Mouse, pen and finger alike. Cells are found from coordinates, so a fast drag misses none. */

import { cellAt } from "./rules.js";

/** From a cell's centre, in cells: how deep a drag must go to enter it. */
const OWN_COLOUR = 0.44;
/** Much deeper, so that grazing another colour is no foul. */
const OTHER_COLOUR = 0.3;
/** The distance, in cells, between the points at which a drag is looked at. */
const STRIDE = 0.15;

/**
 * @typedef {object} Drag
 * @property {number} pointerId
 * @property {string} origin the cell first pressed
 * @property {boolean} moved whether it has entered any other
 * @property {boolean} began whether the press itself began the path
 * @property {number[]} at in cells, from the bottom left
 * @property {DOMRect} box
 */

/**
 * @param {HTMLElement} grid
 * @param {import("./path.js").Path} path
 */
export function followPointer(grid, path) {
  /** @type {Drag | null} */
  let drag = null;
  let pressedAt = Number.NEGATIVE_INFINITY;

  /**
   * @param {PointerEvent} event
   * @param {DOMRect} box
   */
  function locate({ clientX, clientY }, { left, bottom, width }) {
    const side = width / (path.board?.[0].length ?? 1);
    return [(clientX - left) / side, (bottom - clientY) / side];
  }

  /**
   * @param {Drag} drag
   * @param {number[]} point
   */
  function pass(drag, [x, y]) {
    const { board } = path;
    if (!board || x < 0 || y < 0 || x >= board[0].length || y >= board.length) return path.unflag();
    const cell = cellAt(Math.floor(x), Math.floor(y));
    const offCentre = Math.max(Math.abs((x % 1) - 0.5), Math.abs((y % 1) - 0.5));
    if (!drag.moved) {
      if (cell === drag.origin || offCentre > OWN_COLOUR) return;
      drag.moved = true;
      path.dragged = true;
      // A drag goes on from the end of a tapped path, and replaces it from anywhere else.
      if (drag.origin !== path.head) path.start(drag.origin);
    }
    // Once the path is gone, as when the time ran out, the rest of the drag starts no new one.
    if (path.head && offCentre <= (path.isForeign(cell) ? OTHER_COLOUR : OWN_COLOUR))
      path.reach(cell);
  }

  /**
   * @param {Drag} drag
   * @param {PointerEvent} event
   */
  function sweep(drag, event) {
    const [[x, y], [toX, toY]] = [drag.at, locate(event, drag.box)];
    const strides = Math.ceil(Math.hypot(toX - x, toY - y) / STRIDE);
    for (let i = 1; i <= strides; i++) {
      pass(drag, [x + ((toX - x) * i) / strides, y + ((toY - y) * i) / strides]);
    }
    drag.at = [toX, toY];
  }

  grid.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0 || !path.board) return;
    const box = grid.getBoundingClientRect();
    const at = locate(event, box);
    const origin = cellAt(Math.floor(at[0]), Math.floor(at[1]));
    drag = { pointerId: event.pointerId, origin, moved: false, began: !path.head, at, box };
    if (drag.began) path.start(origin);
    if (event.isTrusted) grid.setPointerCapture(event.pointerId);
  });

  grid.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    // A quick turn may lie between two frames. Plain HTTP has no coalesced events.
    for (const passed of event.getCoalescedEvents?.() ?? []) sweep(drag, passed);
    sweep(drag, event);
  });

  grid.addEventListener("pointerup", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    sweep(drag, event);
    const { moved, began, origin } = drag;
    drag = null;
    path.dragged = false;
    pressedAt = event.timeStamp;
    if (moved) path.finish();
    else if (!began) path.tap(origin);
  });

  for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
    grid.addEventListener(type, ({ pointerId, target }) => {
      if (pointerId !== drag?.pointerId || (type !== "pointercancel" && target !== grid)) return;
      drag = null;
      path.dragged = false;
      path.drop();
    });
  }

  // Screen readers and voice control click with no pointer at all.
  grid.addEventListener("click", ({ target, timeStamp }) => {
    const cell = /** @type {Element} */ (target).closest("[data-cell]")?.getAttribute("data-cell");
    if (cell && timeStamp - pressedAt > 500) path.tap(cell);
  });
  // Chromium takes a quick path for a fling, and would swallow the next tap to stop it.
  grid.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  grid.addEventListener("contextmenu", (event) => event.preventDefault());
}
