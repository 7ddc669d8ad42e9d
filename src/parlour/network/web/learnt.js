/** For a lesson of many examples: the cards that show what the network has learnt. */

import { find } from "../../shell/web/dom.js";
import { Pen } from "./pen.js";
import { Picture } from "./picture.js";
import { showResults } from "./results.js";
import { newExample, patchOfSweets } from "./trial.js";
import { showVerdict } from "./verdict.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */

export class Learnt {
  #trainer;
  #trial;
  /** @type {Picture | undefined} */
  #picture;

  /**
   * @param {Trainer} trainer
   * @param {string} name of its preset
   * @param {import("./pen.js").Drawing} drawing
   */
  constructor(trainer, name, drawing) {
    this.#trainer = trainer;
    // No two of a patch's nine cells would say much.
    if (name === "patch") {
      this.#trial = patchOfSweets(trainer);
      return;
    }
    const trial = newExample(trainer, () => this.#picture?.show());
    const pen = name === "ring" || name === "moons" ? new Pen(trainer, drawing, trial) : null;
    find("#pen").hidden = !pen;
    this.#trial = trial;
    this.#picture = new Picture(trainer, trial, pen);
  }

  /** @param {import("./trainer.js").Answer[]} [answers] to all the examples, if there was time */
  show(answers) {
    this.#picture?.show();
    this.#trial.show();
    if (answers) showResults(this.#trainer, answers);
    showVerdict(this.#trainer, answers);
  }
}
