/** Puzzles on paper, with their answers and the reasoning on pages of their own. */

import { address } from "../../../shell/web/addresses.js";
import { fill, find, h, onTap, set } from "../../../shell/web/dom.js";
import { t } from "../../../shell/web/texts.js";
import { DIGITS, FLAVOUR_NAMES, sayRepeats, scoop } from "../pieces.js";
import { peggedRow, scoops } from "./rows.js";
import { showScreen } from "./screens.js";

/**
 * @typedef {object} Worksheet
 * @property {string} kind
 * @property {boolean} doubles
 * @property {Parlour.Rules} [rules]
 * @property {boolean} positional
 * @property {Parlour.Exercise[]} exercises
 * @property {string} another the path of the next one
 */

/** @param {Worksheet} sheet */
export function showWorksheet(sheet) {
  const { exercises, positional } = sheet;
  for (const kind of document.querySelectorAll(".sheet-kind")) fill(kind, sheet.kind);
  fill(find("#repeats"), sayRepeats(sheet));
  fill(
    find("#placing"),
    positional
      ? t("Each peg sits by the scoop that earned it.")
      : t("The pegs do not say which scoops they mean."),
  );
  const all = [...new Set(exercises.flatMap(({ flavours }) => flavours))];
  fill(
    find("#flavours"),
    all.map((flavour, at) =>
      h("li", {}, scoop(flavour), h("b", {}, DIGITS[at]), FLAVOUR_NAMES[flavour]),
    ),
  );
  fill(
    find("#questions"),
    exercises.map((exercise) => question(exercise, positional)),
  );
  fill(find("#answers"), exercises.map(answer));
  set(find("#another"), { href: address(sheet.another) });
  onTap("#print", () => print());
  showScreen("sheet");
}

/**
 * The flavours in play are there to be crossed out.
 * @param {Parlour.Exercise} exercise
 * @param {boolean} positional
 */
function question({ title, rows, code, flavours }, positional) {
  const boxes = [...code].map(() => h("i"));
  const inPlay = scoops(DIGITS.slice(0, flavours.length), flavours);
  return h(
    "li",
    {},
    h("h3", {}, title),
    h("span", { class: "in-play" }, inPlay),
    rows.map((row, index) => peggedRow(row, index, { flavours, positional })),
    h("span", { class: "boxes", role: "img", "aria-label": t("Space for the code") }, boxes),
  );
}

/** @param {Parlour.Exercise} exercise */
function answer({ title, code, flavours, reasoning }) {
  return h(
    "li",
    {},
    h("div", {}, h("h3", {}, title), scoops(code, flavours), [...code].join(" ")),
    reasoning.length > 0 &&
      h(
        "ol",
        {},
        reasoning.map((step) => h("li", {}, step)),
      ),
  );
}
