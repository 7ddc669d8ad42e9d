/** The dialog for a learner's own table: what was understood of it, and the means to change that. */

import { fill, find, h, onTap, set } from "../../shell/web/dom.js";
import { number, t, tn } from "../../shell/web/texts.js";
import { CODE_PAGES, field, select } from "./controls.js";
import { packed, unpacked } from "./desk.js";
import { attempt, copyOf, loadTable, loadUnderstanding } from "./server.js";

/**
 * As in Python's `Choices`.
 * @typedef {object} Choices
 * @property {string} [sheet]
 * @property {number} [header]
 * @property {string[]} [target]
 * @property {string[]} [ignore]
 * @property {string[]} [keep]
 * @property {boolean} [classes]
 * @property {boolean} [totals]
 * @property {boolean} [fill]
 * @property {string | null} [decimal]
 * @property {string} [encoding]
 */

/** A column by its letter, whatever the headings are. */
const idOf = (/** @type {Parlour.ColumnView} */ { letter }) => `$${letter}`;

export class Upload {
  #dialog = /** @type {HTMLDialogElement} */ (find("#own"));
  #shelf;
  /** The file on show. @type {{name: string, data: Blob, text: string} | null} */
  #file = null;
  /** @type {Choices} */
  #choices = {};
  /** What is on show, and the choices that led to it. @type {[Parlour.UnderstandingView, Choices] | null} */
  #shown = null;
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  #asked = 0;

  /**
   * @param {import("./shelf.js").Shelf} shelf knows the table in use
   * @param {(view: Parlour.NetworkView, source: import("./shelf.js").Source) => Promise<void>} onLesson
   */
  constructor(shelf, onLesson) {
    this.#shelf = shelf;
    const picker = /** @type {HTMLInputElement} */ (find("#file"));
    onTap("#choose", () => picker.click());
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (!file) return;
      await attempt(find("#file-problem"), t("Reading the table…"), async () => {
        const data = await copyOf(file);
        // A file that cannot be read leaves the one before it.
        await this.#read({}, { name: file.name, data, text: await packed(data) });
      });
      // So that the same file, once mended, can be chosen again.
      picker.value = "";
    });
    onTap("#use-table", () => {
      if (this.#shown?.[0].problem)
        return find("#file-problem").scrollIntoView({ block: "center" });
      return attempt(find("#file-problem"), t("Reading the table…"), async () => {
        const [file, choices] = [this.#file, this.#choices];
        // With nothing changed, the training goes on.
        if (file && !this.#showsTableInUse()) {
          const { name, data, text } = file;
          await onLesson(await loadTable(data, choices), { name, text, choices });
        }
        this.#dialog.close();
      });
    });
  }

  async open() {
    if (!this.#dialog.open) this.#dialog.showModal();
    if (!this.#shelf.has("table")) return;
    if (this.#showsTableInUse()) return this.#show(this.#shown);
    const kept = this.#shelf.source;
    this.#asked++;
    this.#file = null;
    this.#show(null);
    fill(find("#file-problem"));
    if (!kept) return;
    await attempt(find("#file-problem"), t("Reading the table…"), async () => {
      const { name, text, choices } = kept;
      await this.#read(choices, { name, text, data: await unpacked(text) });
    });
  }

  #showsTableInUse() {
    const [file, used] = [this.#file, this.#shelf.source];
    if (!file || !used || file.name !== used.name || file.text !== used.text) return false;
    return JSON.stringify(this.#choices) === JSON.stringify(used.choices);
  }

  /** @param {Choices} choices */
  async #read(choices, file = this.#file) {
    if (!file) return;
    const mine = ++this.#asked;
    this.#choices = choices;
    set(find("#understood"), { "aria-busy": true });
    try {
      const view = await loadUnderstanding(file.data, choices);
      if (mine !== this.#asked) return;
      this.#file = file;
      this.#show([view, choices]);
    } catch (error) {
      if (mine === this.#asked) this.#show(this.#shown);
      throw error;
    }
  }

  /** @param {Choices} choices */
  #choose(choices) {
    return attempt(find("#file-problem"), t("Reading the table…"), () => this.#read(choices));
  }

  /** @param {[Parlour.UnderstandingView, Choices] | null} shown */
  #show(shown) {
    this.#shown = shown;
    const focused = document.activeElement?.getAttribute("name");
    this.#dialog.classList.toggle("wide", !!shown);
    find("#table-help").hidden = !!shown;
    find("#table-ready").hidden = !shown;
    set(find("#understood"), { hidden: !shown, "aria-busy": null });
    find("#choose").classList.toggle("primary", !shown);
    fill(find("#choose"), shown ? t("Choose another file") : t("Choose a file"));
    fill(find("#file-name"), shown && this.#file?.name);
    if (!shown) return;
    const [view, choices] = shown;
    this.#choices = choices;
    fill(find("#file-problem"), view.problem);
    set(find("#use-table"), { "aria-disabled": !!view.problem });
    const count = tn("{n} example", "{n} examples", view.examples, { n: number(view.examples) });
    fill(find("#table-count"), view.problem ? t("The table cannot be used yet.") : count);
    fill(find("#reading"), this.#settings(view));
    fill(find("#preview"), preview(view));
    fill(
      find("#table-notes"),
      view.notes.map(({ text }) => h("li", {}, text)),
    );
    fill(find("#table-switches"), this.#switches(view));
    fill(
      find("#roles"),
      view.columns.map((column) => this.#role(column, view)),
    );
    if (focused)
      /** @type {HTMLElement | null} */ (
        this.#dialog.querySelector(`[name="${focused}"]`)
      )?.focus();
  }

  /** @param {Parlour.UnderstandingView} view */
  #settings({ sheet, sheets, header, top_rows, code_page, doubtful }) {
    const rows = top_rows.map((row) => [String(row), t("Row {row}", { row })]);
    const headers = [...(header === null ? [["", t("Choose…")]] : []), ["0", t("None")], ...rows];
    const marks = [
      ["", t("Automatic")],
      [".", t("Point: 1.5")],
      [",", t("Comma: 1,5")],
    ];
    /** @type {(name: string, label: string, options: string[][], value: string, choices: (value: string) => Choices) => HTMLElement} */
    const setting = (name, label, options, value, choices) =>
      field(
        label,
        select(name, options, value, (next) => this.#choose(choices(next))),
      );
    return [
      sheet !== null &&
        setting(
          "sheet",
          t("Sheet"),
          sheets.map((name) => [name, name]),
          sheet,
          (sheet) => ({ sheet }),
        ),
      setting("header", t("Header"), headers, String(header ?? ""), (row) => ({
        ...this.#choices,
        header: Number(row),
      })),
      doubtful &&
        setting("decimal", t("Decimal mark"), marks, this.#choices.decimal ?? "", (mark) => ({
          ...this.#choices,
          decimal: mark || null,
        })),
      code_page &&
        setting("encoding", t("Letters"), CODE_PAGES, code_page, (encoding) => ({
          ...this.#choices,
          encoding,
        })),
    ];
  }

  /** @param {Parlour.UnderstandingView} view */
  #switches({ notes, columns }) {
    const targets = columns.filter(({ role }) => role === "target");
    const offered = (/** @type {string} */ choice) => notes.some((note) => note.choice === choice);
    const gappy = columns.some(({ role, gaps }) => role === "input" && gaps);
    /** @type {["classes" | "fill" | "totals", string, unknown][]} */
    const all = [
      [
        "classes",
        t("The target’s numbers are classes"),
        targets.length === 1 && targets[0].few_numbers,
      ],
      ["fill", t("Fill the gaps, and keep their rows"), gappy],
      ["totals", t("Keep the totals as an example"), offered("totals")],
    ];
    return all.map(([name, label, wanted]) => {
      const usual = name === "fill";
      const checked = this.#choices[name] ?? usual;
      const onchange = () => this.#choose({ ...this.#choices, [name]: box.checked });
      const box = h("input", { type: "checkbox", role: "switch", name, checked, onchange });
      const shown = !!wanted || checked !== usual;
      return shown && h("label", { class: "switch" }, h("span", {}, label), box);
    });
  }

  /**
   * @param {Parlour.ColumnView} column
   * @param {Parlour.UnderstandingView} view
   */
  #role(column, { columns }) {
    const targets = columns.filter(({ role }) => role === "target");
    const roles = [
      ["input", t("Input")],
      ["target", t("Target")],
      ["ignored", t("Left out")],
    ];
    const quantities = [column, ...targets].every(({ contents }) => contents === "numbers");
    if (column.role !== "target" && quantities && !this.#choices.classes) {
      roles.push(["also", t("Also a target")]);
    }
    const control = select(`role-${column.letter}`, roles, column.role, (role) =>
      this.#choose(withRole(this.#choices, columns, column, role)),
    );
    const holds = {
      numbers: t("Numbers"),
      words: t("Words"),
      dates: t("Dates"),
      codes: t("Words"),
    };
    const reasons = column.notes.map(({ text, choice }) =>
      h(
        "span",
        { class: choice && !["keep", "no-fill"].includes(choice) ? "small heed" : "small muted" },
        text,
      ),
    );
    const name = h("b", {}, h("span", { class: "muted" }, column.letter), " ", column.heading);
    return h(
      "li",
      { "data-role": column.role },
      h("label", {}, name, control),
      reasons.length > 0 ? reasons : h("span", { class: "small muted" }, holds[column.contents]),
    );
  }
}

/**
 * @param {Choices} choices
 * @param {Parlour.ColumnView[]} columns
 * @param {Parlour.ColumnView} column
 * @param {string} role
 * @returns {Choices}
 */
function withRole(choices, columns, column, role) {
  const id = idOf(column);
  const others = (/** @type {string} */ wanted) =>
    columns.filter((other) => other !== column && other.role === wanted).map(idOf);
  const without = (/** @type {string[]} */ ids = []) => ids.filter((other) => other !== id);
  let target = role === "target" ? [id] : [...others("target"), ...(role === "also" ? [id] : [])];
  // Something has to be learnt.
  if (target.length === 0) target = others("input").slice(-1);
  return {
    ...choices,
    target,
    ignore: [...without(choices.ignore), ...(role === "ignored" ? [id] : [])],
    keep: [...without(choices.keep), ...(role === "input" ? [id] : [])],
    classes: choices.classes && role !== "target" && column.role !== "target",
  };
}

/** @param {Parlour.UnderstandingView} view */
function preview({ columns }) {
  const head = columns.map(({ letter, heading, role }) =>
    h("th", { scope: "col", "data-role": role }, heading || letter),
  );
  const rows = (columns[0]?.first_cells ?? []).map((_, i) =>
    h(
      "tr",
      {},
      columns.map(({ first_cells, role }) => h("td", { "data-role": role }, first_cells[i])),
    ),
  );
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)];
  return h("table", { class: "list" }, h("caption", {}, t("The first rows")), parts);
}
