/** What the page asks of the server: lessons and workbooks. */

import { Problem, request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { t } from "../shell/texts.js";

/** @typedef {import("./trainer.js").Lesson} Lesson */
/** @typedef {import("./trainer.js").Working} Working */
/** @typedef {Promise<{lesson: Lesson, working: Working}>} Loaded */
/** @typedef {Record<string, number>} Options */

const MAX_BYTES = 5_000_000;

/** @param {Options} options */
const query = (options) => new URLSearchParams(Object.entries(options).map((p) => p.map(String)));

/**
 * @param {string} name
 * @param {Options} [options]
 * @returns {Loaded}
 */
export const loadPreset = (name, options = {}) =>
  request("GET", `/api/network/presets/${name}?${query(options)}`);

/**
 * @param {Lesson["shape"]} shape
 * @returns {Promise<Working>}
 */
export const loadWorking = ([inputs, hidden, outputs]) =>
  request("GET", `/api/network/working?${query({ inputs, hidden, outputs })}`);

/**
 * @param {Blob} file
 * @param {Options} options
 * @returns {Loaded}
 */
export async function loadTable(file, options) {
  if (file.size > MAX_BYTES) throw new Problem(t("The file is larger than 5 MB."), 413);
  return JSON.parse(await (await send(`/api/network/table?${query(options)}`, file)).text());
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
  const href = URL.createObjectURL(await send("/api/network/workbook", JSON.stringify(lesson)));
  // Translators: a file's name.
  h("a", { href, download: `${t("neural-network")}.xlsx` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 */
async function send(path, body) {
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    const response = await fetch(path, { method: "POST", headers, body });
    if (response.ok) return await response.blob();
    throw new Problem((await response.json()).detail, response.status);
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(t("The server did not answer."), 0);
  }
}
