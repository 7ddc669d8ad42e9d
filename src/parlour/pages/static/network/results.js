/** How well the network does on its examples, and a patch of sweets to try it on. */

import { fill, find, h, set } from "../shell/dom.js";
import { number, t } from "../shell/texts.js";
import { decimals, digits, percent } from "./numbers.js";
import { mean } from "./trainer.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */
/** @typedef {ReturnType<Trainer["answers"]>} Answers */

const SHOWN = 8;

/**
 * @param {Trainer} trainer
 * @param {boolean} patches whether the examples are patches of sweets
 * @returns {(answers: Answers) => void} shows the answers to all the examples
 */
export function results(trainer, patches) {
  const scores = h("div");
  const detail = patches ? patch(trainer) : sample(trainer);
  find("#results").hidden = trainer.lesson.examples.length === 1;
  fill(find("#results > div"), scores, detail.element);
  return (answers) => {
    fill(scores, scoreTable(trainer, answers));
    detail.show(answers);
  };
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows each starts with its own heading
 * @param {string} [caption]
 */
function table(headings, rows, caption) {
  const head = headings.map((text, i) => h("th", { scope: "col", class: i > 0 && "number" }, text));
  const body = rows.map(([name, ...cells]) => {
    const figures = cells.map((text) => h("td", { class: "number" }, text));
    return h("tr", {}, h("th", { scope: "row" }, name), figures);
  });
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)];
  return h("table", { class: "list" }, caption && h("caption", {}, caption), parts);
}

/**
 * @param {Trainer} trainer
 * @param {Answers} answers
 */
function scoreTable({ lesson, trainedOn }, answers) {
  const parts = [answers.slice(0, trainedOn), answers.slice(trainedOn)].filter((p) => p.length);
  const rows = [
    [t("Examples"), ...parts.map((part) => number(part.length))],
    [t("Mean error"), ...parts.map((part) => digits(mean(part.map((a) => a.error)), 3))],
    [t("Mean miss"), ...parts.map((part) => digits(mean(part.map((a) => a.miss)), 3))],
  ];
  if (lesson.yes_or_no) {
    rows.push([t("Accuracy"), ...parts.map((p) => percent(mean(p.map((a) => Number(a.right)))))]);
  }
  return table([t("Measure"), t("Trained on"), t("Held out")].slice(0, 1 + parts.length), rows);
}

/**
 * The first few examples, from among those held out if there are any.
 * @param {Trainer} trainer
 */
function sample({ lesson, trainedOn }) {
  const start = lesson.held_out ? trainedOn : 0;
  const chosen = [...lesson.examples.entries()].slice(start, start + SHOWN);
  chosen.sort(([, a], [, b]) => a[0] - b[0]);
  const predicted = lesson.names.slice(lesson.shape[0]).map((name) => {
    return lesson.shape[2] === 1 ? t("Predicted") : t("Predicted: {name}", { name });
  });
  const caption = lesson.held_out ? t("Some of the examples held out") : undefined;
  // In a table too wide for its card, it is the inputs that go out of sight.
  const moved = lesson.names.join("").length > 8 ? lesson.shape[0] : 0;
  const inOrder = (/** @type {string[]} */ row) => [...row.slice(moved), ...row.slice(0, moved)];
  const region = { role: "region", tabindex: 0, "aria-label": t("Examples") };
  const element = h("div", { class: "scrolls", ...region });
  /** @param {Answers} answers */
  function show(answers) {
    const rows = chosen.map(([i, [place, inputs, targets]]) => {
      const predictions = answers[i].predictions.map((value) => {
        if (!lesson.yes_or_no) return digits(value, 4);
        return `${decimals(value, 2, 2)}\u00a0${answers[i].right ? "✓" : "✗"}`;
      });
      const given = [...inputs, ...targets].map((value) => digits(value, 6));
      return [String(place), ...inOrder([...given, ...predictions])];
    });
    fill(
      element,
      table([t("Example"), ...inOrder([...lesson.names, ...predicted])], rows, caption),
    );
  }
  return { element, show };
}

/** @param {Trainer} trainer */
function patch({ lesson, trainedOn }) {
  const sweets = [1, 1, 0, 0, 1, 0, 0, 1, 0];
  const verdicts = h("div", { class: "stack tight", id: "verdicts" });
  /** @type {Answers} */
  let latest = [];

  const cells = sweets.map((sweet, i) => {
    const cell = h("button", {
      type: "button",
      "aria-label": lesson.names[i],
      "aria-pressed": !!sweet,
    });
    cell.addEventListener("click", () => {
      sweets[i] = 1 - sweets[i];
      set(cell, { "aria-pressed": !!sweets[i] });
      // Spoken for a tap, but not at every frame of a run.
      set(verdicts, { "aria-live": "polite" });
      tell();
    });
    return cell;
  });

  function tell() {
    const i = lesson.examples.findIndex(([, inputs]) => inputs.every((x, n) => x === sweets[n]));
    const { predictions, right } = latest[i];
    const value = decimals(predictions[0], 2, 2);
    const guess =
      predictions[0] >= 0.5
        ? t("The network says yes ({value}).", { value })
        : t("The network says no ({value}).", { value });
    const truth = lesson.examples[i][2][0] ? t("The rules say yes.") : t("The rules say no.");
    const seen =
      i < trainedOn ? t("This patch is used in training.") : t("This patch is held out.");
    fill(
      verdicts,
      h("b", { class: right ? "right" : "wrong" }, right ? "✓ " : "✗ ", guess),
      h("span", {}, truth),
      h("span", { class: "small muted" }, seen),
    );
  }

  const legend = h("legend", {}, t("Add or remove sweets. Is there a path of four?"));
  const board = h("div", { class: "trial" }, h("div", { class: "patch" }, cells), verdicts);
  return {
    element: h("fieldset", {}, legend, board),
    /** @param {Answers} answers */
    show(answers) {
      latest = answers;
      set(verdicts, { "aria-live": null });
      tell();
    },
  };
}
