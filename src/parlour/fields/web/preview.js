/** A task in small, for a teacher who is picking one. */

import { h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";

/** @param {{board: string[]}} task */
export function preview({ board }) {
  const [width, height] = [board[0].length, board.length];
  const label = `${t("Board")}, ${width}×${height}`;
  const element = h(
    "span",
    { class: "board-preview", role: "img", "aria-label": label },
    [...board.join("")].map((colour) => h("i", { class: "sweet", "data-colour": colour })),
  );
  element.style.setProperty("--across", String(width));
  element.style.setProperty("--longest", String(Math.max(width, height)));
  return element;
}
