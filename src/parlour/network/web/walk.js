/** Going through a step a line at a time, with the diagram lit to match. */

import { fill, find, h, set } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { classNames } from "./classes.js";
import { Diagram } from "./diagram.js";
import { showLine } from "./line.js";
import { spelt } from "./numbers.js";

export class Walk {
  #trainer;
  #diagram;

  /**
   * @param {import("./trainer.js").Trainer} trainer
   * @param {(symbol: string, value: number) => void} onEdit
   * @param {(place: number) => void} onStage
   */
  constructor(trainer, onEdit, onStage) {
    this.#trainer = trainer;
    this.#diagram = new Diagram(trainer, onEdit);
    const stages = Object.entries(trainer.working.stages).map(([stage, { name }]) => {
      const onclick = () => onStage(trainer.lines.findIndex((line) => line.stage === stage));
      return h("button", { type: "button", class: "choice", "data-stage": stage, onclick }, name);
    });
    fill(find("#stages"), stages);
  }

  /** @returns {string[]} the line in hand, for a screen reader */
  show() {
    const { lines, place, canGoBack } = this.#trainer;
    const line = lines[place];
    this.#diagram.show(lines.slice(0, place + 1));
    const slider = /** @type {HTMLInputElement} */ (find("#place"));
    set(slider, { max: lines.length - 1, "aria-valuetext": line.title });
    slider.value = String(place);
    set(find("#back"), { "aria-disabled": place === 0 && !canGoBack });
    for (const button of find("#stages").children) {
      set(button, { "aria-pressed": button.getAttribute("data-stage") === line.stage });
    }
    this.#showExample();
    return showLine(this.#trainer, line);
  }

  reveal() {
    this.#diagram.reveal();
  }

  #showExample() {
    const { lesson, example } = this.#trainer;
    const note = t("This step learns from example {number}, scaled to suit the network.", {
      number: number(example[0]),
    });
    const labelled = lesson.coloured && example[1].length;
    const given = [...example[1], ...example[2]].map(
      (value, i) =>
        `${lesson.names[i]} = ${spelt(value, i === labelled ? classNames(lesson) : lesson.words[i])}`,
    );
    const short = given.length <= 3 && h("b", {}, ` ${given.join("; ")}`);
    fill(find("#example"), lesson.examples.length > 1 && [note, short]);
  }
}
