/** The page on which a board of one's own is painted or typed, and tried by the solver. */

import { call } from "../../shell/web/call.js";
import { fill, find, onTap, pause, set } from "../../shell/web/dom.js";
import { rewrite } from "../../shell/web/navigation.js";
import { toast } from "../../shell/web/notices.js";
import { Problem } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";
import { Draft, FIRST_DRAFT } from "./draft.js";
import { ARROWS } from "./keyboard.js";
import { cellAt, colourAt, EMPTY, sweetsOn } from "./rules.js";
import { linkedLines, sendBoard } from "./sharing.js";
import { play } from "./starting.js";
import { offerLesson } from "./taught.js";
import { Tray } from "./tray.js";

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {{answer: string, words: string, playable?: boolean}} Verdict */

/** Milliseconds without a change, after which the solver is asked. */
const QUIET = 350;

class Editor {
  tray = new Tray();
  /** @type {HTMLTextAreaElement} */
  text = find("#lines");
  /** @type {HTMLSelectElement[]} */
  #sizes = [find("#width"), find("#height")];
  #changes = 0;
  /** What the solver says of the board as it now stands. @type {() => Promise<Verdict>} */
  #verdict = () => judge([]);
  /** Whether the next change goes on with the last, as a stroke of the brush or more typing does. */
  #goesOn = false;

  /** @param {Draft} draft */
  constructor(draft) {
    const { grid } = this.tray;
    this.draft = draft;
    this.text.addEventListener("input", () => {
      this.draft.forgetCut();
      this.#write(this.text.value);
    });
    for (const type of ["pointerdown", "focusin"]) {
      find("main").addEventListener(type, () => this.#endStep(), true);
    }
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

  undo() {
    this.draft.undo();
    this.#endStep();
    this.show();
  }

  clear() {
    const { board } = this.tray.grid;
    this.#endStep();
    this.draft.forgetCut();
    this.#redraw(board[0].length, board.length, () => EMPTY);
  }

  async share() {
    const [{ lines }, { playable, words }] = [this, await this.#verdict()];
    return playable ? sendBoard({ board: lines }) : toast(words);
  }

  #endStep() {
    this.#goesOn = false;
  }

  /** @param {string} text */
  #write(text) {
    this.draft.write(text, this.#goesOn);
    this.#goesOn = true;
    this.show();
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
    this.#endStep();
    if (key === " " || key === "Enter") this.#paint(target);
    else if (key === "Backspace" || key === "Delete") this.#paint(target, EMPTY);
    else if (/^[a-g.]$/i.test(key)) this.#paint(target, key.toUpperCase());
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #resize() {
    const [[width, height], { board }] = [this.#sizes.map(({ value }) => +value), this.tray.grid];
    const painted = this.draft.withCut(board);
    this.#endStep();
    this.#redraw(width, height, (cell) => painted[cell] ?? EMPTY);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {(cell: string) => string} colourOf
   */
  #redraw(width, height, colourOf) {
    const line = (/** @type {number} */ y) =>
      Array.from({ length: width }, (_, x) => colourOf(cellAt(x, y))).join("");
    this.#write(Array.from({ length: height }, (_, i) => line(height - 1 - i)).join("\n"));
  }

  async show() {
    if (this.text.value !== this.draft.text) this.text.value = this.draft.text;
    set(find("#undo"), { "aria-disabled": !this.draft.canUndo });
    // The address of a linked board would bring that back at a reload.
    if (location.search && !this.draft.linked) rewrite("fields/editor/");
    const [{ lines }, change, most] = [this, ++this.#changes, this.#sizes[0].length];
    /** @type {Promise<Verdict> | undefined} */
    let asked;
    this.#verdict = () => {
      asked ??= judge(lines);
      return asked;
    };
    const even = lines.every((line) => /^[A-G.]+$/.test(line) && line.length === lines[0].length);
    if (even && lines.length > 0 && Math.max(lines.length, lines[0].length) <= most) {
      this.tray.show(lines, false);
      this.#sizes[0].value = String(lines[0].length);
      this.#sizes[1].value = String(lines.length);
    }
    say("", t("Thinking…"));
    await pause(QUIET);
    if (change !== this.#changes || !this.text.isConnected) return;
    const { answer, words } = await this.#verdict();
    if (change === this.#changes) say(answer, words);
  }
}

/**
 * @param {Board} board
 * @returns {Promise<Verdict>}
 */
async function judge(board) {
  if (sweetsOn(board) === 0) return { answer: "", words: t("Pick a sweet, and paint with it.") };
  try {
    return await call("coach", { game: "fields", question: { topic: "clearable", board } });
  } catch (error) {
    if (error instanceof Problem) return { answer: "no", words: error.message };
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
  const editor = new Editor(new Draft(linked && linkedLines(linked).join("\n")));
  fill(find("#easel"), editor.tray.element);
  editor.tray.show(FIRST_DRAFT.split("\n"), false);
  editor.show();
  onTap("#play", () => play({ board: editor.lines }));
  onTap("#share", () => editor.share());
  onTap("#undo", () => editor.undo());
  onTap("#clear", () => editor.clear());
  offerLesson();
}
