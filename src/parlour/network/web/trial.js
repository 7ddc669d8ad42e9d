/** Trying the network on something new: an example to type in, or a patch of sweets. */

import { fill, find, h, set } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { classNames, mark } from "./classes.js";
import { decimals, digits, numberField } from "./numbers.js";
import { classOf } from "./trainer.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */
/** @typedef {ReturnType<typeof newExample>} NewExample */

/**
 * @param {Trainer} trainer
 * @param {() => void} onChange
 */
export function newExample(trainer, onChange) {
  const { lesson } = trainer;
  trainer.trial ??= lesson.examples[0][1].map((_, column) => typical(lesson, column));
  const values = trainer.trial;
  const answer = h("div", { class: "answer", id: "prediction" });

  /**
   * @param {number} column
   * @param {number} value
   */
  function change(column, value) {
    values[column] = value;
    trainer.touch();
    fields[column].show(value);
    show();
    // Spoken for a change, but not at every frame of a run.
    set(answer, { "aria-live": "polite" });
    onChange();
  }

  const fields = values.map((value, column) => {
    const field = fieldFor(lesson.words[column], (next) => change(column, next));
    field.show(value);
    return field;
  });

  function show() {
    const { outputs, predictions } = trainer.predict(values);
    const [names, kind] = [classNames(lesson), classOf(outputs)];
    const lines = predictions.map((value, i) => {
      const said = names.length > 0 ? [mark(kind), names[kind]] : digits(value, 4);
      const name = t("Predicted: {name}", { name: lesson.names[values.length + i] });
      return h("p", {}, h("span", { class: "small" }, name), h("b", {}, said));
    });
    const outside = values.some(
      (value, column) =>
        lesson.examples.every(([, inputs]) => inputs[column] < value) ||
        lesson.examples.every(([, inputs]) => inputs[column] > value),
    );
    const warning = t("This lies beyond all the examples, where the network can only guess.");
    set(answer, { "aria-live": null });
    fill(answer, lines, outside && h("p", { class: "small" }, warning));
  }

  const labels = fields.map(({ control }, column) =>
    h("label", { class: "field" }, h("span", {}, lesson.names[column]), control),
  );
  fill(find("#trial > div"), h("div", { class: "pairs" }, labels), answer);
  return { values, set: change, show };
}

/**
 * A column's median, or its commonest word.
 * @param {Parlour.LessonView} lesson
 * @param {number} column
 */
function typical({ examples, words }, column) {
  const values = examples.map(([, inputs]) => inputs[column]).sort((a, b) => a - b);
  const counts = words[column].map((_, word) => values.filter((value) => value === word).length);
  return counts.length > 0 ? counts.indexOf(Math.max(...counts)) : values[values.length >> 1];
}

/**
 * @param {string[]} words none for a number
 * @param {(value: number) => void} onValue
 */
function fieldFor(words, onValue) {
  if (words.length === 0) {
    const control = h("input", { class: "input", autocomplete: "off" });
    return { control, show: numberField(control, onValue, { places: 12 }) };
  }
  const control = h(
    "select",
    { class: "input" },
    words.map((word) => h("option", {}, word)),
  );
  control.addEventListener("change", () => onValue(control.selectedIndex));
  const show = (/** @type {number} */ word) => {
    control.selectedIndex = word;
  };
  return { control, show };
}

/** @param {Trainer} trainer */
export function patchOfSweets(trainer) {
  const { lesson, trainedOn } = trainer;
  trainer.trial ??= [1, 1, 0, 0, 1, 0, 0, 1, 0];
  const sweets = trainer.trial;
  const verdicts = h("div", { class: "stack tight", id: "verdicts" });

  const cells = sweets.map((sweet, i) => {
    const cell = h("button", {
      type: "button",
      "aria-label": lesson.names[i],
      "aria-pressed": !!sweet,
    });
    cell.addEventListener("click", () => {
      sweets[i] = 1 - sweets[i];
      trainer.touch();
      set(cell, { "aria-pressed": !!sweets[i] });
      show();
      set(verdicts, { "aria-live": "polite" });
    });
    return cell;
  });

  function show() {
    const i = lesson.examples.findIndex(([, inputs]) => inputs.every((x, n) => x === sweets[n]));
    const [{ predictions, right }] = trainer.answers([lesson.examples[i]]);
    const value = decimals(predictions[0], 2, 2);
    const guess =
      predictions[0] >= 0.5
        ? t("The network says yes ({value}).", { value })
        : t("The network says no ({value}).", { value });
    const truth = lesson.examples[i][2][0] ? t("The rules say yes.") : t("The rules say no.");
    const seen =
      i < trainedOn ? t("This patch is used in training.") : t("This patch is held out.");
    set(verdicts, { "aria-live": null });
    fill(
      verdicts,
      h("b", { class: right ? "right" : "wrong" }, right ? "✓ " : "✗ ", guess),
      h("span", {}, truth),
      h("span", { class: "small muted" }, seen),
    );
  }

  const legend = h("legend", {}, t("Add or remove sweets. Is there a path of four?"));
  const board = h("div", { class: "sweets" }, h("div", { class: "patch" }, cells), verdicts);
  fill(find("#trial > div"), h("fieldset", {}, legend, board));
  return { show };
}
