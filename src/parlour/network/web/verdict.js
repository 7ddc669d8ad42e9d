/** The result in a sentence, beside what one gets with no network at all. */

import { fill, find, h } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
import { classNames, trueClass } from "./classes.js";
import { digits, percent } from "./numbers.js";
import { mean } from "./trainer.js";

/**
 * Always the commonest class of those trained on, with 1 for each example that has it. For
 * quantities, always the mean, with each example's miss.
 * @param {Parlour.LessonView} lesson
 * @param {boolean} [hindsight] takes the commonest class of those held out instead
 */
export function guessing(lesson, hindsight = false) {
  const { examples, held_out } = lesson;
  const [classes, trainedOn] = [classNames(lesson), examples.length - held_out];
  if (classes.length === 0) {
    const trained = examples.slice(0, trainedOn).map(([, , targets]) => targets);
    const means = trained[0].map((_, i) => mean(trained.map((targets) => targets[i])));
    const scores = examples.map(([, , all]) => mean(all.map((y, i) => Math.abs(y - means[i]))));
    return { answer: null, scores };
  }
  const truths = examples.map((example) => trueClass(lesson, example));
  const seen = classes.map(
    (_, kind) => truths.filter((c, i) => c === kind && i < trainedOn !== hindsight).length,
  );
  const commonest = seen.indexOf(Math.max(...seen));
  return { answer: classes[commonest], scores: truths.map((truth) => Number(truth === commonest)) };
}

/**
 * @param {import("./trainer.js").Trainer} trainer
 * @param {import("./trainer.js").Answer[]} [answers] to all the examples, if there was time
 */
export function showVerdict({ lesson, trainedOn, done }, answers) {
  const small = (/** @type {string} */ text) => h("span", { class: "small" }, text);
  /** @type {(look: string, headline: string, ...rest: import("../../shell/web/dom.js").Child[]) => void} */
  const say = (look, headline, ...rest) => {
    fill(find("#verdict"), h("b", { class: "headline" }, headline), ...rest).className = look;
  };
  const targets = lesson.names.slice(lesson.examples[0][1].length);
  const learns = `${t("Target")}: ${targets.join("; ")}.`;
  if (done === 0) return say("", t("Not trained yet."), small([learns, ...lesson.notes].join(" ")));
  const steps = t("Steps done: {count}.", { count: number(done) });
  if (!answers) return say("", t("Training…"), small(steps));

  const from = lesson.held_out ? trainedOn : 0;
  const [judged, classed] = [answers.slice(from), classNames(lesson).length > 0];
  const own = mean(judged.map(({ miss, right }) => (classed ? Number(right) : miss)));
  const [usual, luckiest] = [false, from > 0].map((hindsight) => {
    const { answer, scores } = guessing(lesson, hindsight);
    return { answer, guessed: mean(scores.slice(from)) };
  });
  // Those held out may have another commonest class, and the network has to beat that one too.
  const guesses = classed && luckiest.guessed > usual.guessed ? [usual, luckiest] : [usual];
  const better = guesses.every(({ guessed }) => (classed ? own > guessed : own < guessed));
  const [headline, yardstick] = !classed
    ? [
        t("It misses by {miss} on average.", { miss: digits(own, 3) }),
        t("Always guessing the mean misses by {miss}.", { miss: digits(usual.guessed, 3) }),
      ]
    : [
        t("It gets {share} right.", { share: percent(own) }),
        guesses
          .map(({ answer, guessed }) =>
            t("Always guessing {answer} gets {share}.", {
              answer: answer ?? "",
              share: percent(guessed),
            }),
          )
          .join(" "),
      ];
  const count = number(judged.length);
  const where = lesson.held_out
    ? t("Judged on the examples held out of training ({count}).", { count })
    : t("Judged on the examples that it was trained on ({count}).", { count });
  say(
    better ? "better" : "useless",
    headline,
    h("span", {}, yardstick, " ", !better && h("b", {}, t("The network does no better."))),
    small(`${learns} ${where} ${steps}`),
  );
}
