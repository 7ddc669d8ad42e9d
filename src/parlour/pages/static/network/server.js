/** What the page asks of the server: lessons and workbooks. */

import { call } from "../shell/call.js";
import { addOperations } from "../shell/operations.js";
import { Problem } from "../shell/problem.js";
import { saveFile } from "../shell/share.js";
import { t } from "../shell/texts.js";

/** @typedef {import("./trainer.js").Lesson} Lesson */
/** @typedef {import("./trainer.js").Working} Working */
/** @typedef {Promise<{lesson: Lesson, working: Working}>} Loaded */
/** @typedef {Record<string, number>} Options */

const MAX_BYTES = 5_000_000;

addOperations({
  network_preset: { route: "GET network/presets/{name}", seconds: 60 },
  network_working: { route: "GET network/working", seconds: 60 },
  network_table: { route: "POST network/table", seconds: 60 },
  network_workbook: { route: "POST network/workbook", seconds: 200 },
});

/**
 * @param {string} name
 * @param {Options} [options]
 * @returns {Loaded}
 */
export const loadPreset = (name, options = {}) => call("network_preset", { name, ...options });

/**
 * @param {Lesson["shape"]} shape
 * @returns {Promise<Working>}
 */
export const loadWorking = ([inputs, hidden, outputs]) =>
  call("network_working", { inputs, hidden, outputs });

/**
 * @param {Blob} file
 * @param {Options} options
 * @returns {Loaded}
 */
export async function loadTable(file, options) {
  if (file.size > MAX_BYTES) throw new Problem(t("The file is larger than 5 MB."), 413);
  return call("network_table", { data: file, ...options });
}

/**
 * The table that a lesson was made from. The server keeps nothing, so it is sent again.
 * @param {Lesson} lesson
 */
export function tableOf({ names, examples }) {
  const header = names.map((name) => `"${name.replaceAll('"', '""')}"`);
  const rows = examples.toSorted((a, b) => a[0] - b[0]).map(([, ...columns]) => columns.flat());
  return new Blob([["sep=,", header, ...rows].join("\n")]);
}

/** @param {Lesson} lesson */
export async function downloadWorkbook(lesson) {
  const workbook = await call("network_workbook", { data: new Blob([JSON.stringify(lesson)]) });
  // Translators: a file's name.
  saveFile(workbook, `${t("neural-network")}.xlsx`);
}
