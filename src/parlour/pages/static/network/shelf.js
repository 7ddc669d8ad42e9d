/** The learner's work on each preset. A reload or a change of language keeps it; closing the tab
 * forgets it. */

import { loadPreset, loadWorking } from "./server.js";
import { Trainer } from "./trainer.js";

const SAVED = "parlour.network";

export class Shelf {
  /** The preset on screen, or "table". */
  name = stored("")?.name ?? "lesson";
  /** @type {Map<string, Trainer>} */
  #kept = new Map();
  /** What was last replaced, for Undo. @type {Map<string, {trainer: Trainer, undone: boolean}>} */
  #aside = new Map();

  get aside() {
    return this.#aside.get(this.name);
  }

  /** @param {string} name */
  has(name) {
    return this.#kept.has(name) || !!stored(name);
  }

  /**
   * The work as it was left, or else a fresh start.
   * @param {string} name
   */
  async fetch(name) {
    const [kept, saved] = [this.#kept.get(name), stored(name)];
    if (kept) return kept;
    if (saved)
      return new Trainer(saved.lesson, await loadWorking(saved.lesson.shape), saved.progress);
    return fresh(name);
  }

  /**
   * @param {string} name
   * @param {Trainer} trainer
   * @param {boolean} [precious] whether what it replaces matters even if it was not worked on
   */
  put(name, trainer, precious = false) {
    const old = this.#kept.get(name);
    if (old && old !== trainer && (precious || old.workedOn)) {
      this.#aside.set(name, { trainer: old, undone: false });
    }
    this.#kept.set(name, trainer);
    this.name = name;
  }

  /** Changes places with the work set aside, so that this can be undone in its turn. */
  undo() {
    const [aside, trainer] = [this.aside, this.#kept.get(this.name)];
    if (!aside || !trainer) return;
    this.#aside.set(this.name, { trainer, undone: !aside.undone });
    this.#kept.set(this.name, aside.trainer);
    return aside.trainer;
  }

  save() {
    for (const [name, { lesson, progress }] of this.#kept) store(name, { lesson, progress });
    store("", { name: stored(this.name) ? this.name : "lesson" });
  }
}

/** @param {string} name */
export async function fresh(name) {
  const { lesson, working } = await loadPreset(/** @type {import("./server.js").Preset} */ (name));
  return new Trainer(lesson, working);
}

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`${SAVED}.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
function store(key, value) {
  try {
    sessionStorage.removeItem(`${SAVED}.${key}`);
    sessionStorage.setItem(`${SAVED}.${key}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or too small, and this work will start afresh.
  }
}
