/** The page on which a board of one's own is painted or typed, and tried by the solver. */

import { call } from "../shell/call.js";
import { fill, find, onTap, pause, set } from "../shell/dom.js";
import { recall, remember } from "../shell/memory.js";
import { rewrite } from "../shell/navigation.js";
import { Problem } from "../shell/problem.js";
import { share } from "../shell/share.js";
import { t } from "../shell/texts.js";
import { ARROWS } from "./keyboard.js";
import { offerLesson } from "./lesson.js";
import { cellAt, colourAt, EMPTY, sweetsOn } from "./rules.js";
import { ownBoardLink } from "./sharing.js";
import { play } from "./starting.js";
import { Tray } from "./tray.js";

/** @typedef {import("./rules.js").Board} Board */

const DRAFT = "fields.draft";
const FIRST_DRAFT = ".....\nBB...\nAAAA.\nBCCCC\nBBCCC";
/** Milliseconds without a change, after which the solver is asked. */
const QUIET = 350;
const VERDICTS = {
  yes: t("This board can be cleared."),
  no: t("This board cannot be cleared."),
  unknown: t("The solver found no way, but could not rule one out."),
};

class Editor {
  tray = new Tray();
  /** @type {HTMLTextAreaElement} */
  text = find("#lines");
  /** @type {HTMLSelectElement[]} */
  #sizes = [find("#width"), find("#height")];
  #changes = 0;

  constructor() {
    const { grid } = this.tray;
    this.text.addEventListener("input", () => this.#changed());
    for (const size of this.#sizes) size.addEventListener("change", () => this.#resize());
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      grid.element.addEventListener(type, ({ buttons, clientX, clientY }) => {
        if (buttons === 1) this.#paint(document.elementFromPoint(clientX, clientY));
      });
    }
    grid.element.addEventListener("click", ({ target }) => this.#paint(target));
    // Before the tray's own keys, which draw paths.
    this.tray.element.addEventListener("keydown", (event) => this.#type(event), true);
  }

  /** As typed. Only Python says what is wrong with them. */
  get lines() {
    const lines = this.text.value.toUpperCase().split(/[\n/-]/);
    return lines.map((line) => line.replace(/\s/g, "")).filter(Boolean);
  }

  /** @param {string} text */
  write(text) {
    this.text.value = text;
    this.#changed();
  }

  /**
   * @param {EventTarget | null} target
   * @param {string} colour
   */
  #paint(target, colour = /** @type {HTMLInputElement} */ (find('[name="brush"]:checked')).value) {
    const cell =
      target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
    const { board } = this.tray.grid;
    if (!cell || colourAt(board, cell) === colour) return;
    this.#redraw(board[0].length, board.length, (at) =>
      at === cell ? colour : colourAt(board, at),
    );
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (key in ARROWS || ctrlKey || metaKey || altKey) return;
    if (key === " " || key === "Enter") this.#paint(target);
    else if (key === "Backspace" || key === "Delete") this.#paint(target, EMPTY);
    else if (/^[a-g.]$/i.test(key)) this.#paint(target, key.toUpperCase());
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #resize() {
    const [[width, height], { board }] = [this.#sizes.map(({ value }) => +value), this.tray.grid];
    this.#redraw(width, height, (cell) => colourAt(board, cell));
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {(cell: string) => string} colourOf
   */
  #redraw(width, height, colourOf) {
    const line = (/** @type {number} */ y) =>
      Array.from({ length: width }, (_, x) => colourOf(cellAt(x, y))).join("");
    this.write(Array.from({ length: height }, (_, i) => line(height - 1 - i)).join("\n"));
  }

  async #changed() {
    const [{ lines }, change, most] = [this, ++this.#changes, this.#sizes[0].length];
    remember(DRAFT, this.text.value);
    const even = lines.every((line) => /^[A-G.]+$/.test(line) && line.length === lines[0].length);
    if (even && lines.length > 0 && Math.max(lines.length, lines[0].length) <= most) {
      this.tray.show(lines, false);
      this.#sizes[0].value = String(lines[0].length);
      this.#sizes[1].value = String(lines.length);
    }
    say("", t("Thinking…"));
    await pause(QUIET);
    if (change !== this.#changes || !this.text.isConnected) return;
    const [kind, words] = await judge(lines);
    if (change === this.#changes) say(kind, words);
  }
}

/** @param {Board} board */
async function judge(board) {
  if (sweetsOn(board) === 0) return ["", t("Pick a sweet, and paint with it.")];
  try {
    /** @type {Parlour.Clearable} */
    const { answer } = await call("coach", {
      game: "fields",
      question: { topic: "clearable", board },
    });
    return [answer, VERDICTS[answer]];
  } catch (error) {
    if (error instanceof Problem) return ["no", error.message];
    throw error;
  }
}

/**
 * @param {string} kind
 * @param {string} words
 */
function say(kind, words) {
  fill(set(find("#verdict"), { "data-answer": kind }), words);
}

/** @param {URL} url */
export const load = async (url) => url.searchParams.get("board");

/** @param {string | null} linked */
export function show(linked) {
  const editor = new Editor();
  fill(find("#easel"), editor.tray.element);
  editor.tray.show(FIRST_DRAFT.split("\n"), false);
  editor.write(linked?.replaceAll("-", "\n") ?? recall(DRAFT, FIRST_DRAFT));
  // So that a reload brings back the draft.
  if (linked !== null) rewrite("fields/editor/");
  onTap("#play", () => play({ board: editor.lines }));
  onTap("#share", () => share(ownBoardLink(editor.lines)));
  offerLesson();
}
