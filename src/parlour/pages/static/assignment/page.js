/** From a list of names to a class's workbooks, and from the returned files to their marks. */

import { call } from "../shell/call.js";
import { fill, find, onTap, set } from "../shell/dom.js";
import { addOperations } from "../shell/operations.js";
import { Problem } from "../shell/problem.js";
import { saveFile } from "../shell/share.js";
import { t } from "../shell/texts.js";
import { showMarks } from "./marks.js";

const MAX_UPLOAD = 10_000_000;

addOperations({
  assignment_set: { route: "POST assignment/set", seconds: 120 },
  assignment_key: { route: "POST assignment/key", seconds: 120 },
  assignment_marks: { route: "POST assignment/marks", seconds: 200 },
  assignment_workbook: { route: "POST assignment/workbook", seconds: 200 },
});

/**
 * @param {unknown} _data
 * @param {AbortSignal} signal
 */
export function show(_data, signal) {
  handOut();
  takeBack(signal);
}

function handOut() {
  /** @type {HTMLFormElement} */
  const form = find("#hand-out");
  /** @param {string} selector */
  const typed = (selector) => /** @type {HTMLInputElement} */ (find(selector)).value;
  /**
   * @param {"assignment_set" | "assignment_key"} operation
   * @param {(seed: number) => string} name
   */
  const download = (operation, name) =>
    explaining("#hand-out-problem", async () => {
      if (!form.reportValidity()) return;
      const seed = Number(typed("#seed"));
      saveFile(await call(operation, { data: new Blob([typed("#names")]), seed }), name(seed));
    });
  // Translators: these are files' names.
  onTap(form, () => download("assignment_set", (seed) => `${t("class-set")}-${seed}.zip`));
  onTap("#key", () => download("assignment_key", (seed) => `${t("key")}-${seed}.xlsx`));
}

/** @param {AbortSignal} signal */
function takeBack(signal) {
  /** @type {HTMLInputElement} */
  const picker = find("#files");
  const [zone, choose] = [find("#drop"), find("#choose")];
  let shown = new Blob();
  let drops = 0;

  /** @param {File[]} files */
  async function mark(files) {
    if (files.length === 0) return;
    const drop = ++drops;
    set(choose, { "aria-busy": true });
    await explaining("#mark-problem", async () => {
      const data = await bundled(files);
      const marked = await call("assignment_marks", { data });
      if (drop !== drops) return;
      shown = data;
      showMarks(marked);
    });
    if (drop === drops) set(choose, { "aria-busy": null });
  }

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
      if (type === "drop") mark([...event.dataTransfer.files]);
    };
    document.addEventListener(type, react, { signal });
  }
  onTap("#save", async () => {
    saveFile(await call("assignment_workbook", { data: shown }), `${t("marks")}.xlsx`);
  });
}

/**
 * A line of names and sizes, then the files. They are read now, as they may change on disk.
 * @param {File[]} files
 */
async function bundled(files) {
  const contents = `${JSON.stringify(files.map(({ name, size }) => [name, size]))}\n`;
  if (new Blob([contents, ...files]).size > MAX_UPLOAD) {
    throw new Problem(t("The files come to more than 10 MB. Mark fewer at once."), 413);
  }
  const read = files.map((file) =>
    file.arrayBuffer().catch(() => {
      const why = t("{name} cannot be read. If it is a folder, zip it or choose its files.", {
        name: file.name,
      });
      throw new Problem(why, 422);
    }),
  );
  return new Blob([contents, ...(await Promise.all(read))]);
}

/**
 * Shows a refusal where it stays until the next try.
 * @param {string} where
 * @param {() => Promise<void>} work
 */
async function explaining(where, work) {
  fill(find(where));
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(find(where), error.message);
  }
}
