/** The slip of paper beside the board, for explanations, first steps and hints. */

import { fill, h } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { t } from "../../shell/web/texts.js";
import { aloudButton, button } from "../../shell/web/widgets.js";

export class Note {
  #text = h("div", { class: "note-text" });
  #point;
  /** Who wrote what is shown, or null when the note is closed. @type {string | null} */
  author = null;
  /** @type {(() => void) | undefined} */
  #onDismiss;

  /** @param {(rows: number[], broken: boolean) => void} point marks rows on the board */
  constructor(point) {
    this.#point = point;
    const dismiss = () => {
      this.#onDismiss?.();
      this.close();
    };
    const close = button(t("Close"), dismiss, { icon: "close", kind: "quiet square" });
    this.element = h("div", { class: "note", hidden: true }, close, aloudButton(), this.#text);
  }

  /**
   * @param {string} author
   * @param {import("../../shell/web/dom.js").Child[]} content
   * @param {{rows?: number[], broken?: boolean, onDismiss?: () => void}} [options] `rows` count from 0
   */
  show(author, content, { rows = [], broken = false, onDismiss } = {}) {
    this.author = author;
    this.#onDismiss = onDismiss;
    fill(this.#text, content);
    this.element.hidden = false;
    this.#point(rows, broken);
    announce(...[...this.#text.childNodes].map((line) => line.textContent ?? ""));
  }

  close() {
    this.author = null;
    this.element.hidden = true;
    this.#text.replaceChildren();
    this.#point([], false);
  }
}
