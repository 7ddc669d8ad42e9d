/** The class's names as they are understood, shown while they are typed, pasted or opened. */

import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap, set } from "../../../shell/web/dom.js";
import { Problem } from "../../../shell/web/problem.js";
import { t, tn } from "../../../shell/web/texts.js";
import { confirm } from "../../../shell/web/widgets.js";
import { CODE_PAGES, field, select } from "../controls.js";
import { copyOf } from "../server.js";
import { explaining } from "./explaining.js";

/** @typedef {Omit<Parlour.Operations["assignment_names"]["arguments"], "data">} Reading */

// In milliseconds, after the last key.
const PAUSE = 350;

export class ClassList {
  /** @type {string[]} */
  names = [];
  onChange = () => {};
  #area = /** @type {HTMLTextAreaElement} */ (find("#names"));
  #desk;
  #signal;
  /** The text whose names are on show. */
  #shown = "";
  #timer = 0;
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  #asked = 0;

  /**
   * @param {import("../desk.js").Desk} desk
   * @param {AbortSignal} signal
   */
  constructor(desk, signal) {
    this.#desk = desk;
    this.#signal = signal;
    this.#area.value = desk.take("names") ?? "";
    this.#area.addEventListener("input", () => {
      desk.put("names", this.#area.value);
      this.#forget();
      this.#timer = setTimeout(() => this.#readTyped(), PAUSE);
    });
    signal.addEventListener("abort", () => this.#forget());
    const picker = /** @type {HTMLInputElement} */ (find("#list-file"));
    onTap("#choose-list", () => picker.click());
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.open(picker.files[0]);
      // So that the same file, once mended, can be chosen again.
      picker.value = "";
    });
    this.#readTyped();
  }

  get typed() {
    return new Blob([this.#area.value]);
  }

  /** False if the list is refused, or has notes that the teacher has not yet had time to read. */
  async isSeen() {
    if (this.#shown === this.#area.value && this.names.length > 0) return true;
    await this.#readTyped();
    if (this.#signal.aborted || this.#shown !== this.#area.value) return false;
    const plain = this.names.length > 0 && !find("#list-notes").hasChildNodes();
    if (plain) return true;
    if (this.names.length > 0) throw new Problem(t("Check the names, and press again."), 422);
    find("#list-problem").scrollIntoView({ block: "center" });
    return false;
  }

  /** Its names take the place of those typed, where they can be corrected. @param {File} file */
  async open(file) {
    const button = set(find("#choose-list"), { "aria-busy": true });
    await explaining("#list-problem", async () => {
      await this.#readFile(await copyOf(file), {}, this.#area.value.trim() !== "");
    }).finally(() => set(button, { "aria-busy": null }));
  }

  clear() {
    this.#desk.put("names", null);
    this.#readTyped();
  }

  #forget() {
    clearTimeout(this.#timer);
    return ++this.#asked;
  }

  async #readTyped() {
    const [mine, text] = [this.#forget(), this.#area.value];
    const reading = text.trim() ? call("assignment_names", { data: this.typed }) : null;
    const outcome = await reading?.catch((error) =>
      error instanceof Problem ? error : Promise.reject(error),
    );
    if (mine !== this.#asked) return;
    const refused = outcome instanceof Problem;
    fill(find("#list-problem"), refused && outcome.message);
    this.#show(refused ? undefined : outcome, []);
  }

  /**
   * @param {Blob} data
   * @param {Reading} reading
   * @param {boolean} [ask] before what is typed is replaced
   */
  async #readFile(data, reading, ask = false) {
    const view = await call("assignment_names", { data, ...reading });
    const consequence = t("The names from the file take the place of those in the box.");
    if (this.#signal.aborted) return;
    if (ask && !(await confirm(t("Replace the names?"), consequence, t("Replace")))) return;
    this.#forget();
    this.#area.value = view.names.join("\n");
    this.#desk.put("names", this.#area.value);
    /** @type {(name: string, label: string, options: string[][], value: string) => HTMLElement} */
    const setting = (name, label, options, value) => {
      const reread = (/** @type {string} */ next) =>
        explaining("#list-problem", () => this.#readFile(data, { ...reading, [name]: next }));
      return field(label, select(name, options, value, reread));
    };
    const sheets = view.sheets.map((name) => [name, name]);
    this.#show(view, [
      sheets.length > 1 && setting("sheet", t("Sheet"), sheets, view.sheet ?? ""),
      !!view.code_page && setting("encoding", t("Letters"), CODE_PAGES, view.code_page),
    ]);
  }

  /**
   * @param {Parlour.ListView | undefined} view
   * @param {(HTMLElement | false)[]} settings
   */
  #show(view, settings) {
    this.names = view?.names ?? [];
    this.#shown = this.#area.value;
    find("#class-list").hidden = !view;
    fill(find("#hand-out-problem"));
    fill(find("#class-size"), tn("{n} student", "{n} students", this.names.length));
    fill(
      find("#class-names"),
      this.names.map((name) => h("li", {}, h("bdi", {}, name))),
    );
    fill(
      find("#list-notes"),
      view?.notes.map((note) => h("li", {}, note)),
    );
    fill(find("#list-reading"), settings);
    this.onChange();
  }
}
