/** A class list, pasted or from a file. The names are shown before anything is made. */

import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { Problem } from "../../../shell/web/problem.js";
import { t, tn } from "../../../shell/web/texts.js";

/** Milliseconds without typing, after which the list is read. */
const PAUSE = 400;

export class Names {
  #root = find("#names");
  /** @type {HTMLTextAreaElement} */
  #field = find("textarea", this.#root);
  /** The text whose names are on show. */
  #read = "";
  /** Null if that text was refused. @type {string[] | null} */
  #names = [];
  #timer = 0;

  #known;

  /**
   * @param {import("../draft.js").Draft} draft
   * @param {() => string[]} [known] the names in the class, which are not added again
   */
  constructor(draft, known = () => []) {
    this.#known = known;
    /** @type {HTMLInputElement} */
    const chooser = find("input", this.#root);
    this.#field.value = draft.read("names") ?? "";
    this.#field.addEventListener("input", () => {
      draft.write("names", this.#field.value);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#readText(), PAUSE);
    });
    onTap(find("button", this.#root), () => chooser.click());
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files ?? [];
      const names = file && (await this.#show(file, this.#field.value));
      chooser.value = "";
      if (!names) return;
      this.#read = this.#field.value = names.join("\n");
      this.#names = names;
      draft.write("names", this.#read);
    });
    this.#readText();
  }

  /** Null if the teacher has first to look at what was read: a refusal, or names that are no lines. */
  async confirmed() {
    const wasShown = this.#read === this.#field.value;
    if (!wasShown || !this.#names) await this.#readText();
    const lines = this.#read.split("\n").flatMap((line) => line.trim() || []);
    return wasShown || lines.join("\n") === this.#names?.join("\n") ? this.#names : null;
  }

  async #readText() {
    clearTimeout(this.#timer);
    const text = this.#field.value;
    const names = await this.#show(text.trim() ? new Blob([text]) : null, text);
    if (text === this.#field.value) [this.#read, this.#names] = [text, names];
  }

  /**
   * @param {Blob | null} data
   * @param {string} text the field's, which must not have changed by the time of the answer
   */
  async #show(data, text) {
    const [shown, problem] = [find("[role=status]", this.#root), find(".error", this.#root)];
    try {
      const read = data ? await call("read_names", { data }) : { names: [], notes: [] };
      const known = new Set(this.#known().map((name) => name.toLowerCase()));
      const again = read.names.filter((name) => known.has(name.toLowerCase()));
      const names = read.names.filter((name) => !again.includes(name));
      const repeated = t(
        "In the class already, and left out: {names}. For a namesake, add a letter of the surname.",
        { names: again },
      );
      const notes = again.length > 0 ? [...read.notes, repeated] : read.notes;
      if (text !== this.#field.value) return null;
      const count = h("b", {}, tn("{n} pupil", "{n} pupils", names.length));
      const badges = names.map((name) => h("bdi", { class: "badge" }, name));
      const said = notes.map((note) => h("p", { class: "small muted" }, note));
      fill(shown, names.length > 0 && h("p", { class: "cluster" }, count, badges), said);
      fill(problem);
      return names;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(shown);
      fill(problem, error.message);
      return null;
    }
  }
}
