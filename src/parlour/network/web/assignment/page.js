/** From a list of names to a class's workbooks, and from the returned files to their marks. */

import { call } from "../../../shell/web/call.js";
import { fill, find, onTap, set } from "../../../shell/web/dom.js";
import { saveFile } from "../../../shell/web/share.js";
import { t } from "../../../shell/web/texts.js";
import { confirm } from "../../../shell/web/widgets.js";
import { Desk } from "../desk.js";
import { ClassList } from "./class-list.js";
import { explaining } from "./explaining.js";
import { showMarks, showSummary } from "./marks.js";
import { Pile } from "./pile.js";

export async function load() {
  const desk = new Desk("assignment");
  await new Pile(desk).translate();
  return desk;
}

/**
 * @param {Desk} desk
 * @param {AbortSignal} signal
 */
export function show(desk, signal) {
  const list = new ClassList(desk, signal);
  handOut(desk, list);
  takeBack(desk, list, signal);
}

/**
 * @param {Desk} desk
 * @param {ClassList} list
 */
function handOut(desk, list) {
  /** @type {HTMLInputElement} */
  const number = find("#seed");
  number.value = desk.take("seed") ?? number.value;
  number.addEventListener("input", () => desk.put("seed", number.value));
  /** @type {HTMLFormElement} */
  const form = find("#hand-out");
  /**
   * @param {"assignment_set" | "assignment_key"} operation
   * @param {(seed: number) => string} name
   */
  const download = (operation, name) =>
    explaining("#hand-out-problem", async () => {
      if (!form.reportValidity() || !(await list.isSeen())) return;
      const seed = number.valueAsNumber;
      saveFile(await call(operation, { data: list.typed, seed }), name(seed));
    });
  // Translators: these are files' names.
  onTap(form, () => download("assignment_set", (seed) => `${t("class-set")}-${seed}.zip`));
  onTap("#key", () => download("assignment_key", (seed) => `${t("key")}-${seed}.xlsx`));
}

/**
 * @param {Desk} desk
 * @param {ClassList} list
 * @param {AbortSignal} signal
 */
function takeBack(desk, list, signal) {
  /** @type {HTMLInputElement} */
  const picker = find("#files");
  const [zone, choose] = [find("#drop"), find("#choose")];
  const pile = new Pile(desk);
  /** Each change waits for the one before it, so that none is made to marks that are out of date. */
  let changes = Promise.resolve();

  /** @param {() => Promise<void> | void} work */
  function change(work) {
    changes = changes.then(work).then(showPile).catch(reportError);
    return changes;
  }

  /** Counts the summaries asked for, so that a slow one cannot replace a later one. */
  let asked = 0;

  async function sumUp() {
    const mine = ++asked;
    const none = pile.marks.length === 0;
    const summary = none
      ? { missing: [], unlisted: [], hardest: [] }
      : await pile.summary(list.names);
    if (mine === asked && !signal.aborted) showSummary(summary);
  }

  function showPile() {
    if (signal.aborted) return;
    showMarks(pile.marks);
    explaining("#mark-problem", sumUp, { keep: true });
    find("#undo").hidden = !pile.aside;
    fill(find("#undo span"), pile.aside?.undone ? t("Bring them back") : t("Undo the last files"));
  }

  /** @param {File[]} files */
  async function add(files) {
    set(choose, { "aria-busy": true });
    await explaining("#mark-problem", async () => {
      await pile.add(files);
      showPile();
      find("#marks-title").focus({ preventScroll: true });
      find("#marks").scrollIntoView();
    }).finally(() => set(choose, { "aria-busy": null }));
  }

  /** @param {File[]} files */
  const mark = (files) => files.length > 0 && change(() => add(files));

  showPile();
  list.onChange = showPile;
  onTap("#undo", () => change(() => pile.undo()));
  onTap("#clear", async () => {
    const consequence = t("They go from this page for good. Files that you have downloaded stay.");
    if (!(await confirm(t("Clear the names and marks?"), consequence, t("Clear")))) return;
    /** @type {HTMLFormElement} */ (find("#hand-out")).reset();
    desk.put("seed", null);
    list.clear();
    await change(() => pile.clear());
  });
  onTap(choose, () => picker.click());
  picker.addEventListener("change", () => {
    mark([...(picker.files ?? [])]);
    // So that the same files can be chosen again once they are mended.
    picker.value = "";
  });
  // Anywhere on the page: a file dropped beside the zone would make the browser leave.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const react = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const [first, ...others] = event.dataTransfer.files;
      const onForm = event.target instanceof Element && event.target.closest("#hand-out");
      if (onForm && first && others.length === 0 && !/\.zip$/i.test(first.name)) list.open(first);
      else mark([...event.dataTransfer.files]);
    };
    document.addEventListener(type, react, { signal });
  }
  onTap("#save", async () => {
    saveFile(await pile.workbook(list.names), `${t("marks")}.xlsx`);
  });
}
