/** Puzzles on paper, with their answers on a page of their own. */

import { address } from "../../shell/addresses.js";
import { fill, find, h, set } from "../../shell/dom.js";
import { t } from "../../shell/texts.js";
import { FLAVOUR_NAMES, sayRepeats, scoop } from "../pieces.js";
import { levelName, puzzleName } from "../words.js";
import { peggedRow, scoops } from "./rows.js";

/** @typedef {Parlour.PuzzleSheet & {level: string, doubles: boolean}} Batch */

/** @type {Record<string, string>} */
const GRADES = { gentle: t("Gentle"), tricky: t("Tricky"), fiendish: t("Fiendish") };

/** @param {Batch} batch */
export const kindOf = (batch) => `${levelName(batch)} · ${GRADES[batch.puzzles[0].grade]}`;

/**
 * @param {Batch} batch
 * @param {string} another the path of the next worksheet
 */
export function showWorksheet(batch, another) {
  const { puzzles, flavours, positional } = batch;
  for (const kind of document.querySelectorAll(".sheet-kind")) fill(kind, kindOf(batch));
  fill(find("#repeats"), sayRepeats(batch));
  fill(
    find("#placing"),
    positional
      ? t("Each peg sits by the scoop that earned it.")
      : t("The pegs do not say which scoops they mean."),
  );
  fill(
    find("#flavours"),
    flavours.map((flavour, at) =>
      h("li", {}, scoop(flavour), h("b", {}, at + 1), FLAVOUR_NAMES[flavour]),
    ),
  );
  fill(
    find("#questions"),
    puzzles.map(({ rows, code, seed }) => {
      const boxes = [...code].map(() => h("i"));
      return h(
        "li",
        {},
        h("h3", {}, puzzleName(seed)),
        rows.map((row, index) => peggedRow(row, index, batch)),
        h("span", { class: "boxes", role: "img", "aria-label": t("Space for the code") }, boxes),
      );
    }),
  );
  fill(
    find("#answers"),
    puzzles.map(({ code, seed }) =>
      h("li", {}, h("h3", {}, puzzleName(seed)), scoops(code, flavours), [...code].join(" ")),
    ),
  );
  set(find("#another"), { href: address(another) });
  find("#print").addEventListener("click", () => print());
}
