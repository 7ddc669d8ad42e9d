/** One line of the working: in words, in symbols and in numbers. */

import { fill, find, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { digits, inFull } from "./numbers.js";

/** @typedef {Parlour.LineView} Line */
/** @typedef {import("./trainer.js").Trainer} Trainer */

/**
 * @param {Trainer} trainer
 * @param {Line} line
 * @returns {string[]} the same, for a screen reader
 */
export function showLine(trainer, line) {
  /** @param {(symbol: string) => string} term */
  const written = (term) =>
    line.pattern.split(/\{(\d+)\}/).map((piece, i) => {
      return i % 2 ? h("span", { class: "term" }, term(line.uses[Number(piece)])) : piece;
    });
  /** @param {string} symbol */
  const figure = (symbol) => {
    const value = trainer.value(symbol);
    return value < 0 ? `(${digits(value, 4)})` : digits(value, 4);
  };
  const stage = trainer.working.stages[line.stage];
  const where = t("Step {step}: {stage}", { step: trainer.done + 1, stage: stage.name });
  const result = h("strong", { id: "result" }, inFull(trainer.value(line.symbol)));
  const numbers = h(
    "span",
    {},
    "= ",
    written(figure),
    " ",
    h("span", { class: "term" }, "= ", result),
  );
  fill(
    find("#line"),
    h("p", { class: "where" }, h("b", {}, where), h("span", {}, ` · ${stage.purpose}`)),
    h("h2", {}, line.title),
    h("p", { class: "muted words" }, line.words),
    h(
      "p",
      { class: "arithmetic" },
      h("b", {}, line.symbol),
      h("span", {}, "= ", written(String)),
      numbers,
    ),
  );
  return [`${line.title}.`, line.words, `${line.symbol} ${numbers.textContent}`];
}
