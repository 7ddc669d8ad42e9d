/** The player's notes: flavours crossed out, everywhere or for one place. */

import { h, set } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { flavourGrid } from "./grid.js";
import { FLAVOUR_NAMES, flavourOf, scoop } from "./pieces.js";
import { shelf } from "./shelf.js";

const kept = shelf("icecream.notes");

export class Crosses {
  /** For each place, the digits that are crossed out. @type {string[]} */
  #crossed;
  /** @type {string | null} */
  #keptAs = null;
  /** @type {{element: HTMLElement, digit: string, place: number | null}[]} */
  #cells = [];
  #rules;
  #onChange;

  /**
   * @param {import("./pieces.js").Rules} rules
   * @param {() => void} onChange
   */
  constructor(rules, onChange) {
    this.#rules = rules;
    this.#onChange = onChange;
    this.#crossed = kept.take(null, rules.length);
    const looks = { icon: "edit", kind: "quiet square corner pencil" };
    this.pencil = button(t("Notes"), () => this.#toggle(), looks);
    const grid = flavourGrid(rules, (digit, place) => this.#cell(digit, place));
    const done = button(t("Done"), () => this.#toggle(), { icon: "check", kind: "primary" });
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#onKey(event);
    const group = { class: "crosses", role: "group", "aria-label": t("Notes"), onkeydown };
    this.element = h("div", { ...group, hidden: true }, grid, done);
  }

  get open() {
    return !this.element.hidden;
  }

  /** @param {string | null} keptAs the name under which they are stored; null for no notes */
  begin(keptAs) {
    if (keptAs !== this.#keptAs) this.element.hidden = true;
    this.#keptAs = keptAs;
    this.#crossed = kept.take(keptAs, this.#rules.length);
    this.pencil.hidden = keptAs === null;
    this.#show();
  }

  /**
   * @param {string} digit
   * @param {number | null} place null for everywhere
   */
  has(digit, place) {
    return this.#crossed.every((digits, at) => (place ?? at) !== at || digits.includes(digit));
  }

  #toggle() {
    this.element.hidden = this.open;
    this.#show();
    this.#onChange();
    if (this.open) this.#focus(0);
    else this.pencil.focus();
  }

  /**
   * @param {string} digit
   * @param {number | null} place
   */
  #cell(digit, place) {
    const name = flavourOf(digit, this.#rules.flavours);
    const flavour = FLAVOUR_NAMES[name];
    const label =
      place === null
        ? t("Cross out everywhere: {flavour}", { flavour })
        : t("Cross out for place {place}: {flavour}", { flavour, place: place + 1 });
    const onclick = () => {
      const cross = this.has(digit, place) ? "" : digit;
      this.#crossed = this.#crossed.map((digits, at) =>
        (place ?? at) === at ? digits.replace(digit, "") + cross : digits,
      );
      kept.put(this.#keptAs, this.#crossed);
      this.#show();
      this.#onChange();
    };
    const element = h("button", { type: "button", "aria-label": label, onclick }, scoop(name));
    this.#cells.push({ element, digit, place });
    return element;
  }

  #show() {
    set(this.pencil, { "aria-expanded": this.open });
    for (const { element, digit, place } of this.#cells) {
      const crossed = this.has(digit, place);
      set(element, { "aria-pressed": crossed, "data-crossed": crossed });
    }
  }

  /** The grid is one stop for Tab, and the arrows move within it. @param {number} index */
  #focus(index) {
    if (!this.#cells[index]) return;
    for (const [at, { element }] of this.#cells.entries()) element.tabIndex = at === index ? 0 : -1;
    this.#cells[index].element.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const line = this.#rules.flavours.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -line, ArrowDown: line }[event.key];
    if (event.key === "Escape") this.#toggle();
    if (!step) return;
    event.preventDefault();
    this.#focus(this.#cells.findIndex(({ element }) => element === event.target) + step);
  }
}
