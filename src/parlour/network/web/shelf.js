/** The learner's work on each preset, and what it replaced. It stays until the tab closes. */

import { Desk } from "./desk.js";
import { loadPreset, loadWorking } from "./server.js";
import { Trainer } from "./trainer.js";

/** @typedef {{name: string, text: string, choices: import("./upload.js").Choices}} Source a table's file, packed, and how it was read */
/** @typedef {Trainer["saved"] & {source?: Source | null}} Saved */
/** @typedef {"undo" | "redo"} Way */

const MOST_UNDONE = 10;

export class Shelf {
  desk = new Desk("network");
  /** The preset on screen, or "table". */
  name = "lesson";
  /** @type {Map<string, Trainer>} */
  #kept = new Map();
  /** For each preset, what Undo and Redo bring back, the next last. @type {Record<string, Record<Way, Saved[]>>} */
  #aside = this.desk.take("aside") ?? {};

  constructor() {
    const { name } = this.desk.take("") ?? this;
    if (this.has(name)) this.name = name;
  }

  get aside() {
    this.#aside[this.name] ??= { undo: [], redo: [] };
    return this.#aside[this.name];
  }

  /** What the table in use was made from. @returns {Source | null} */
  get source() {
    const file = this.has("table") && this.desk.take("file");
    return file ? { ...file, choices: this.desk.take("choices") ?? {} } : null;
  }

  set source(source) {
    this.desk.put("file", source && { name: source.name, text: source.text });
    this.desk.put("choices", source?.choices ?? null);
  }

  /** @param {string} name */
  has(name) {
    return this.#kept.has(name) || !!this.desk.take(name);
  }

  /**
   * The work as it was left, or else a fresh start.
   * @param {string} name
   */
  async fetch(name) {
    const kept = this.#kept.get(name);
    if (kept) return kept;
    const saved = this.desk.take(name);
    return saved ? revived(saved) : fresh(name);
  }

  /**
   * @param {string} name
   * @param {Trainer} trainer
   * @param {boolean} [precious] whether what it replaces matters even if it was not worked on
   */
  put(name, trainer, precious = false) {
    const old = this.#kept.get(name);
    this.name = name;
    if (old && old !== trainer && (precious || old.workedOn)) this.setAside();
    this.#kept.set(name, trainer);
  }

  /**
   * Keeps a copy of the work on screen.
   * @param {Way} [way] which button brings it back
   */
  setAside(way = "undo") {
    const trainer = this.#kept.get(this.name);
    const source = this.name === "table" ? this.source : null;
    if (trainer) this.aside[way].push({ ...structuredClone(trainer.saved), source });
    this.aside[way].splice(0, this.aside[way].length - MOST_UNDONE);
  }

  /**
   * The work that would come back. `turn` then makes it the work on screen.
   * @param {Way} way
   */
  async next(way) {
    const [saved] = this.aside[way].slice(-1);
    const shown = this.#kept.get(this.name);
    const alike = String(shown?.lesson.shape) === String(saved.lesson.shape);
    return revived(structuredClone(saved), alike ? shown?.working : undefined);
  }

  /**
   * @param {Way} way
   * @param {Trainer} trainer from `next`
   */
  turn(way, trainer) {
    const saved = this.aside[way].pop();
    this.setAside(way === "undo" ? "redo" : "undo");
    if (this.name === "table") this.source = saved?.source ?? null;
    this.#kept.set(this.name, trainer);
  }

  save() {
    // The present work has the first claim on the room.
    this.desk.put("aside", null);
    for (const [name, trainer] of this.#kept) this.desk.put(name, trainer.saved);
    this.desk.put("", { name: this.name });
    this.desk.put("aside", this.#aside, { spare: true });
  }
}

/**
 * @param {Saved} saved
 * @param {Parlour.WorkingView} [working]
 */
async function revived({ lesson, progress }, working) {
  // The tab may be older than the site, whose lessons then lacked these.
  const whole = Object.assign({ seed: 1, enough: lesson.steps, notes: [] }, lesson);
  return new Trainer(whole, working ?? (await loadWorking(lesson.shape)), progress);
}

/** @param {string} name */
export async function fresh(name) {
  const { lesson, working } = await loadPreset(/** @type {import("./server.js").Preset} */ (name));
  return new Trainer(lesson, working);
}
