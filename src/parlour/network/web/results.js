/** How well the network does on its examples. */

import { fill, find, h } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { classNames, mark, trueClass } from "./classes.js";
import { decimals, digits, percent, spelt } from "./numbers.js";
import { classOf, mean } from "./trainer.js";
import { guessing } from "./verdict.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */
/** @typedef {import("./trainer.js").Answer} Answer */
/** @typedef {import("../../shell/web/dom.js").Child} Child */

const SHOWN = 8;

/**
 * @param {Trainer} trainer
 * @param {Answer[]} answers to all the examples
 */
export function showResults(trainer, answers) {
  const classes = classNames(trainer.lesson);
  // A short list of examples says the same more plainly.
  const confused = classes.length > 0 && answers.length > SHOWN;
  fill(find("#scores"), scores(trainer, answers));
  fill(find("#confusions"), confused && confusions(trainer, answers, classes)).hidden = !confused;
  fill(find("#sample"), sample(trainer, answers));
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows each starts with its own heading
 * @param {string | false} [caption]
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
 * @param {Answer[]} answers
 */
function scores({ lesson, trainedOn }, answers) {
  /** @type {(values: number[], format: (mean: number) => string) => string[]} */
  const means = (values, format) =>
    [values.slice(0, trainedOn), values.slice(trainedOn)]
      .filter((part) => part.length > 0)
      .map((part) => format(mean(part)));
  const figure = (/** @type {number} */ value) => digits(value, 3);
  const named = lesson.words[lesson.words.length - 1].length > 0;
  const counts = [trainedOn, lesson.held_out].filter(Boolean).map((count) => number(count));
  const rows = [
    [t("Examples"), ...counts],
    [
      t("Mean error"),
      ...means(
        answers.map((a) => a.error),
        figure,
      ),
    ],
  ];
  if (!named)
    rows.push([
      t("Mean miss"),
      ...means(
        answers.map((a) => a.miss),
        figure,
      ),
    ]);
  if (named || lesson.yes_or_no) {
    rows.push([
      t("Accuracy"),
      ...means(
        answers.map((a) => Number(a.right)),
        percent,
      ),
    ]);
  }
  const { answer, scores } = guessing(lesson);
  rows.push([
    answer === null ? t("Always the mean") : t("Always guessing {answer}", { answer }),
    ...means(scores, answer === null ? figure : percent),
  ]);
  return table([t("Measure"), t("Trained on"), t("Held out")].slice(0, 1 + counts.length), rows);
}

/**
 * @param {Trainer} trainer
 * @param {Answer[]} answers
 * @param {string[]} classes
 */
function confusions({ lesson, trainedOn }, answers, classes) {
  const counts = classes.map(() => classes.map(() => 0));
  for (let i = lesson.held_out ? trainedOn : 0; i < answers.length; i++) {
    counts[trueClass(lesson, lesson.examples[i])][classOf(answers[i].outputs)]++;
  }
  const rows = counts.map((row, truth) => [
    h("span", { class: "named" }, mark(truth), classes[truth]),
    ...row.map((count, guess) => {
      const look = count === 0 ? "muted" : guess === truth ? "count right" : "count wrong";
      return h("span", { class: look }, number(count));
    }),
  ]);
  const guesses = classes.map((name, kind) =>
    h("span", { title: name }, mark(kind), h("span", { class: "visually-hidden" }, name)),
  );
  const caption = lesson.held_out
    ? t("What the examples held out were taken for")
    : t("What the examples were taken for");
  return table([t("True class"), ...guesses], rows, caption);
}

/**
 * The first few examples, from among those held out if there are any.
 * @param {Trainer} trainer
 * @param {Answer[]} answers
 */
function sample({ lesson, trainedOn }, answers) {
  const { names, words, examples, held_out, yes_or_no } = lesson;
  const labels = lesson.coloured ? classNames(lesson) : [];
  const start = held_out ? trainedOn : 0;
  const chosen = examples
    .slice(start, start + SHOWN)
    .map((example, i) => ({ example, ...answers[start + i] }));
  chosen.sort((a, b) => a.example[0] - b.example[0]);
  const split = examples[0][1].length;
  const predicted = names.slice(split).map((name, _, all) => {
    return all.length === 1 ? t("Predicted") : t("Predicted: {name}", { name });
  });
  // In a table too wide for its card, it is the inputs that go out of sight.
  const moved = [...names, ...words.flat()].join("").length > 6 ? split : 0;
  const inOrder = (/** @type {string[]} */ row) => [...row.slice(moved), ...row.slice(0, moved)];
  const rows = chosen.map(({ example: [place, inputs, targets], predictions, right }) => {
    const said = predictions.map((value) => {
      const named = words[split][value] ?? labels[Number(value >= 0.5)];
      const text = named ?? (yes_or_no && decimals(value, 2, 2));
      return text ? `${text}\u00a0${right ? "✓" : "✗"}` : digits(value, 4);
    });
    const given = [...inputs, ...targets].map((value, column) =>
      spelt(value, column === split && labels.length > 0 ? labels : words[column]),
    );
    return [String(place), ...inOrder([...given, ...said])];
  });
  const counts = { shown: chosen.length, all: number(examples.length - start) };
  const caption = held_out
    ? t("{shown} of the {all} examples held out", counts)
    : chosen.length < examples.length && t("{shown} of {all} examples", counts);
  return table([t("Example"), ...inOrder([...names, ...predicted])], rows, caption);
}
