/** What the editor holds, kept on the device: the text, its earlier states, and cells cut off. */

import { recall, remember } from "../../shell/web/memory.js";
import { cellAt } from "./rules.js";

export const FIRST_DRAFT = ".....\nBB...\nAAAA.\nBCCCC\nBBCCC";
const [TEXT, EARLIER, CUT] = ["fields.draft", "fields.draft-earlier", "fields.draft-cut"];
const MOST_UNDONE = 100;

/** @returns {string[]} */
const earlier = () => recall(EARLIER, []);
const kept = () => recall(TEXT, /** @type {string} */ (FIRST_DRAFT));

export class Draft {
  /** @param {string | null} linked is on show, but takes the draft's place only once it is changed */
  constructor(linked) {
    this.linked = linked;
  }

  get text() {
    return this.linked || kept();
  }

  get canUndo() {
    return Boolean(this.linked) || earlier().length > 0;
  }

  /**
   * @param {string} text
   * @param {boolean} goesOn it is undone together with the change before
   */
  write(text, goesOn) {
    if (text === this.text) return;
    const left = [kept(), ...(this.linked ? [this.linked] : [])];
    if (!goesOn) remember(EARLIER, [...earlier(), ...left].slice(-MOST_UNDONE));
    remember(TEXT, text);
    this.linked = null;
  }

  undo() {
    const states = earlier();
    if (!this.linked) remember(TEXT, states.pop() ?? kept());
    remember(EARLIER, states);
    this.linked = null;
  }

  /**
   * The colours by cell, with those that a smaller size has cut off. They are kept for a larger.
   * @param {string[]} board
   */
  withCut(board) {
    /** @type {Record<string, string>} */
    const colours = recall(CUT, {});
    for (const [y, line] of [...board].reverse().entries()) {
      for (const [x, colour] of [...line].entries()) colours[cellAt(x, y)] = colour;
    }
    remember(CUT, colours);
    return colours;
  }

  forgetCut() {
    remember(CUT, null);
  }
}
