/** A class's marks, a student at a time. */

import { fill, find, h } from "../../../shell/web/dom.js";
import { t, tc } from "../../../shell/web/texts.js";

/** @param {string} verdict */
const dot = (verdict) => h("i", { "data-verdict": verdict });

/** @param {Parlour.KeptFile[]} marked */
export function showMarks(marked) {
  const words = {
    right: tc("a cell", "right"),
    wrong: tc("a cell", "wrong"),
    typed: tc("a cell", "typed"),
    empty: tc("a cell", "empty"),
    unjudged: tc("a cell", "not judged"),
  };
  const count = marked.filter(isMarked).length;
  fill(find("#summary"), t("Files marked: {count} of {all}.", { count, all: marked.length }));
  fill(
    find("#legend"),
    Object.entries(words).map(([verdict, word]) => h("li", {}, dot(verdict), word)),
  );
  // What needs the teacher comes first.
  const unmarked = marked.filter((file) => !isMarked(file));
  fill(find("#students"), [...unmarked, ...marked.filter(isMarked)].map(row));
  find("#marks").hidden = marked.length === 0;
}

/** @param {Parlour.Summary} summary */
export function showSummary({ missing, unlisted, hardest }) {
  const said = [
    missing.length > 0 && t("Not handed in: {names}.", { names: missing.join("; ") }),
    unlisted.length > 0 &&
      t("Marked, but not on the class list: {names}.", { names: unlisted.join("; ") }),
  ].filter(Boolean);
  fill(find("#missing"), said.join(" ")).hidden = said.length === 0;
  fill(
    find("#hardest ol"),
    hardest.map((sentence) => h("li", {}, sentence)),
  );
  find("#hardest").hidden = hardest.length === 0;
}

/** @param {Parlour.KeptFile} file */
const isMarked = ({ answers }) => Object.keys(answers).length > 0;

/** @param {Parlour.KeptFile} marked */
function row(marked) {
  const { file, student, right, of, answers, comment, notes } = marked;
  const score = isMarked(marked) ? `${right} / ${of}` : t("Not marked");
  return h(
    "li",
    {},
    h(
      "div",
      { class: "cluster spread" },
      h("h3", {}, h("bdi", {}, student ?? file)),
      h("span", { class: "score" }, score),
    ),
    student && file !== `${student}.xlsx` && h("bdi", { class: "small muted" }, file),
    // The comment says the same in words.
    isMarked(marked) &&
      h("div", { class: "verdicts", "aria-hidden": true }, Object.values(answers).map(dot)),
    h("p", { class: !isMarked(marked) && "error" }, comment),
    notes.map((note) => h("p", { class: "note small" }, note)),
  );
}
