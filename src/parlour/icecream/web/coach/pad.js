/** Where the pegs on the wooden board are copied in. */

import { fill, h, set } from "../../../shell/web/dom.js";
import { announce } from "../../../shell/web/notices.js";
import { note } from "../../../shell/web/sound.js";
import { t } from "../../../shell/web/texts.js";
import { BEIGE, BROWN, count, FLAVOUR_NAMES, flavourOf, PEG_NAMES, peg, scoop } from "../pieces.js";

/** @type {Record<string, string>} */
const NEXT_PEG = { ".": BROWN, [BROWN]: BEIGE, [BEIGE]: "." };

/**
 * @param {string} pegs
 * @param {number} place
 */
export const withNextPeg = (pegs, place) =>
  [...pegs].map((mark, at) => (at === place ? NEXT_PEG[mark] : mark)).join("");

/**
 * @param {import("../pieces.js").Row} row
 * @param {{flavours: string[], positional: boolean}} rules
 * @param {(pegs: string) => void} onChange
 * @param {import("../../../shell/web/dom.js").Child[]} tools the buttons below it
 */
export function pegPad(row, { flavours, positional }, onChange, tools) {
  /** @param {string} pegs */
  const changed = (pegs) => {
    note(6, { wave: "triangle" });
    onChange(pegs);
  };
  const pegs = positional ? byPlace(row, flavours, changed) : pooled(row.pegs, changed);
  return h("div", { class: "pad" }, pegs, h("div", { class: "pad-tools" }, tools));
}

/**
 * Each tap on a scoop changes its peg: brown, beige, none.
 * @param {import("../pieces.js").Row} row
 * @param {string[]} flavours
 * @param {(pegs: string) => void} onChange
 */
function byPlace({ guess, pegs }, flavours, onChange) {
  let marks = pegs;
  const buttons = [...guess].map((digit, place) => {
    const flavour = flavourOf(digit, flavours);
    const show = () => {
      const label = t("Place {place}, {flavour}: {peg}", {
        place: place + 1,
        flavour: FLAVOUR_NAMES[flavour],
        peg: PEG_NAMES[marks[place]],
      });
      fill(set(button, { "aria-label": label }), scoop(flavour), peg(marks[place]));
    };
    const onclick = () => {
      marks = withNextPeg(marks, place);
      show();
      announce(PEG_NAMES[marks[place]]);
      onChange(marks);
    };
    const button = h("button", { type: "button", onclick });
    show();
    return button;
  });
  return h(
    "div",
    { class: "pad-places wood", "data-repeats": true, role: "group", "aria-label": t("Pegs") },
    buttons,
  );
}

/**
 * @param {string} pegs
 * @param {(pegs: string) => void} onChange
 */
function pooled(pegs, onChange) {
  const { length } = pegs;
  /** @type {Record<string, number>} */
  const counts = { [BROWN]: count(pegs, BROWN), [BEIGE]: count(pegs, BEIGE) };

  /**
   * @param {string} mark
   * @param {string} other gives way when there would be more pegs than places
   * @param {string} name
   */
  const line = (mark, other, name) => {
    const choices = Array.from({ length: length + 1 }, (_, n) => {
      const onchange = () => {
        counts[mark] = n;
        counts[other] = Math.min(counts[other], length - n);
        for (const input of element.querySelectorAll("input")) {
          input.checked = Number(input.value) === counts[input.name];
        }
        onChange((BROWN.repeat(counts[BROWN]) + BEIGE.repeat(counts[BEIGE])).padEnd(length, "."));
      };
      const radio = { type: "radio", name: mark, value: n, checked: n === counts[mark], onchange };
      return h("label", { class: "choice" }, h("input", radio), n);
    });
    const group = { class: "choices", role: "radiogroup", "aria-label": name, title: name };
    return h("div", group, h("span", { class: "wood" }, peg(mark)), choices);
  };
  const lines = [line(BROWN, BEIGE, t("Brown pegs")), line(BEIGE, BROWN, t("Beige pegs"))];
  /** @type {HTMLElement} */
  const element = h("div", { class: "pad-counts", "data-board": true }, lines);
  return element;
}
