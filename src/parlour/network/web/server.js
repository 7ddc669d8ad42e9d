/** What the page asks of its host: lessons, tables and workbooks. */

import { call } from "../../shell/web/call.js";
import { toast } from "../../shell/web/notices.js";
import { Problem } from "../../shell/web/problem.js";
import { saveFile } from "../../shell/web/share.js";
import { t } from "../../shell/web/texts.js";

/** @typedef {Parlour.Operations["network_preset"]["arguments"]["name"]} Preset */

const MAX_BYTES = 5_000_000;

/** @param {Preset} name */
export const loadPreset = (name) => call("network_preset", { name });

/** @param {Parlour.LessonView["shape"]} shape */
export const loadWorking = ([inputs, hidden, outputs]) =>
  call("network_working", { inputs, hidden, outputs });

/**
 * Other first weights for a lesson, perhaps for another hidden layer.
 * @param {string} name of its preset
 * @param {Parlour.LessonView} lesson
 * @param {{seed: number, hidden: number}} options
 * @returns {Promise<Parlour.WeightsView & Pick<Parlour.LessonView, "shape" | "seed">>}
 */
export async function loadWeights(name, { shape: [inputs, , outputs], examples }, options) {
  /** @type {Pick<Parlour.LessonView, "shape" | "seed">} */
  const asked = { shape: [inputs, options.hidden, outputs], seed: options.seed };
  // These choose their weights with care.
  if (name === "lesson" || name === "and" || name === "xor") {
    const { lesson, working } = await call("network_preset", { name, ...options });
    return { ...asked, weights: lesson.weights, biases: lesson.biases, working };
  }
  const sizes = { inputs, outputs, examples: examples.length };
  return { ...asked, ...(await call("network_weights", { ...sizes, ...options })) };
}

/**
 * A copy, as a browser refuses to read a file again once it has changed on disk.
 * @param {File} file
 */
export async function copyOf(file) {
  if (file.size > MAX_BYTES) throw new Problem(t("The file is larger than 5 MB."), 413);
  return new Blob([await file.arrayBuffer()]);
}

/**
 * @param {Blob} data
 * @param {object} choices
 */
export const loadUnderstanding = (data, choices) =>
  call("network_understanding", { data, choices: JSON.stringify(choices) });

/**
 * @param {Blob} data
 * @param {object} choices
 */
export const loadTable = (data, choices) =>
  call("network_table", { data, choices: JSON.stringify(choices) });

/** @param {Parlour.LessonView} lesson */
export async function downloadWorkbook(lesson) {
  const data = new Blob([JSON.stringify(lesson)]);
  if (data.size > MAX_BYTES) {
    throw new Problem(t("This table is too large for a workbook. Leave some columns out."), 413);
  }
  // Translators: a file's name.
  saveFile(await call("network_workbook", { data }), `${t("neural-network")}.xlsx`);
}

/**
 * Work whose refusal stays on screen until the next try.
 * @param {HTMLElement} place where the refusal goes
 * @param {string} message shown meanwhile
 * @param {() => Promise<void>} work
 */
export async function attempt(place, message, work) {
  place.textContent = "";
  const hide = toast(message, { lasting: true });
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.textContent = error.message;
  } finally {
    hide();
  }
}
