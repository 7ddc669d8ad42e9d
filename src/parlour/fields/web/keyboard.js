/** Playing by keys, with the commands that let a blind player survey the board. */

import { h } from "../../shell/web/dom.js";
import { announce, toast } from "../../shell/web/notices.js";
import { t } from "../../shell/web/texts.js";
import { cellAt, placeOf } from "./rules.js";
import { sayColumn, sayGroups, sayRow } from "./speech.js";

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("./path.js").Path} path
 * @param {() => string} sayStatus
 */
export function followKeys(grid, path, sayStatus) {
  grid.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { board, cursor } = grid;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in ARROWS) {
      const [[x, y], [dx, dy]] = [placeOf(path.flagged ?? path.head ?? cursor), ARROWS[key]];
      const next = cellAt(x + dx, y + dy);
      if (!path.head) grid.focus(next);
      else if (!path.flagged || next === path.head) path.reach(next);
    } else if (key === " " || key === "Enter") {
      if (path.head) path.finish();
      else path.start(cursor);
    } else if (key === "Backspace") path.stepBack();
    else if (key === "Escape" && path.head) path.drop();
    else if (key === "r") announce(sayRow(board, cursor));
    else if (key === "c") announce(sayColumn(board, cursor));
    else if (key === "g") announce(sayGroups(board));
    else if (key === "t") announce(sayStatus());
    else return;
    if (path.head) grid.focus(path.flagged ?? path.head);
    event.preventDefault();
  });
}

/**
 * An arrow key, pressed anywhere but in a field or a dialog, goes to the board.
 * @param {import("./grid.js").Grid} grid
 * @param {AbortSignal} signal
 */
export function attractArrows(grid, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const taken = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
    if (!(event.key in ARROWS) || taken || event.defaultPrevented || event.altKey) return;
    event.preventDefault();
    grid.focus(grid.cursor);
  };
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * A field for typing a whole path. It is out of sight until it has the focus.
 * @param {import("./path.js").Path} path
 */
export function pathField(path) {
  const input = h("input", { class: "input", autocomplete: "off", autocapitalize: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    path.drop();
    for (const cell of input.value.toLowerCase().match(/[a-z]\d+|[^\s,;]+/g) ?? []) {
      const before = path.cells.length;
      if (/^[a-z][1-9]\d?$/.test(cell)) path.reach(cell);
      if (path.cells.length !== before + 1) {
        path.drop();
        return toast(t("{cell} cannot join this path.", { cell }));
      }
    }
    if (path.ready) input.value = "";
    path.finish();
  };
  const label = h("span", {}, t("Type a path, such as a1 a2 b2 b3"));
  const field = h("label", { class: "field" }, label, input);
  return h("form", { class: "visually-hidden typed-path", onsubmit }, field);
}
