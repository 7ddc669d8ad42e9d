/** The first game teaches itself: fill a row, check it, read the pegs. */

import { h } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { t } from "../../shell/web/texts.js";
import { explainPegs } from "./explain.js";

const TAUGHT = "icecream.taught";

/** Have the next game teach itself again. */
export const forgetLesson = () => remember(TAUGHT, null);

export class Guide {
  #note;
  #step = "";
  /** The rows that had been played when the lesson began. */
  #from = 0;

  /** @param {import("./note.js").Note} note closing it skips the rest */
  constructor(note) {
    this.#note = note;
  }

  /** @param {import("./pieces.js").View} view */
  restart({ rows }) {
    forgetLesson();
    [this.#step, this.#from] = ["", rows.length];
  }

  /**
   * @param {import("./pieces.js").View} view
   * @param {import("./draft.js").Draft} draft
   * @returns {string} the step that is being shown, if any
   */
  follow(view, draft) {
    if (recall(TAUGHT, false)) return "";
    // A lesson that is asked for again may open in a game that is well under way.
    if (!this.#step && view.rows.length > 1) this.#from = view.rows.length;
    this.#from = Math.min(this.#from, view.rows.length);
    const played = view.rows.length - this.#from;
    const step = ["fill", "read", "again"][Math.min(played, 2)];
    const current = step === "fill" && draft.complete ? "check" : step;
    if (current === this.#step) return current;
    this.#step = current;
    const options = { onDismiss: () => remember(TAUGHT, true) };
    /** @param {string} words */
    const say = (words) => this.#note.show("guide", [h("p", {}, words)], options);
    if (current === "fill") say(t("A secret code is under the cover. Tap flavours to guess it!"));
    if (current === "check") say(t("Tap a scoop to change it, or press Check."));
    if (current === "read") {
      const meaning = explainPegs(view.meanings[this.#from]);
      const content = [...meaning, h("p", {}, t("Now try another row."))];
      this.#note.show("guide", content, { ...options, rows: [this.#from] });
    }
    if (current === "again") {
      const even = t("Tap any pegs to see what they mean. Fewer rows earn more points!");
      say(
        view.levels.length > 0
          ? even
          : t("Tap any pegs to see what they mean. Each row you leave empty is a point!"),
      );
      remember(TAUGHT, true);
    }
    return current;
  }
}
