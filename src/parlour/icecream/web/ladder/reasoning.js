/** A puzzle's reasoning, one step at a time: in words, on the board, and as notes. */

import { animate, h, set } from "../../../shell/web/dom.js";
import { t } from "../../../shell/web/texts.js";
import { button } from "../../../shell/web/widgets.js";
import { actOut } from "../acting.js";
import { flavourGrid } from "../grid.js";
import { flavourOf, scoop } from "../pieces.js";

export class Reasoning {
  #desk;
  #rows;
  #thoughts;
  #at = 0;
  /** @type {{element: HTMLElement, digit: string, place: number | null}[]} */
  #cells = [];
  #count = h("span", { class: "muted" });

  /**
   * @param {import("../desk.js").Desk} desk
   * @param {import("../pieces.js").Row[]} rows
   * @param {Parlour.Thought[]} thoughts
   * @param {(placed: string[]) => void} onClose is given the scoops that have been found so far
   */
  constructor(desk, rows, thoughts, onClose) {
    this.#desk = desk;
    this.#rows = rows;
    this.#thoughts = thoughts;
    this.close = () => {
      const sure = thoughts.findLast(({ supposing }, at) => !supposing && at <= this.#at);
      onClose(sure?.placed ?? []);
    };
    const grid = flavourGrid(desk.rules, (digit, place) => {
      const element = h("span", {}, scoop(flavourOf(digit, desk.rules.flavours)));
      this.#cells.push({ element, digit, place });
      return element;
    });
    const back = { icon: "back", kind: "square", repeats: true };
    this.earlier = button(t("Previous step"), () => this.turnTo(this.#at - 1), back);
    const onward = { icon: "forward", kind: "primary" };
    this.later = button(t("Next step"), () => this.turnTo(this.#at + 1), onward);
    const stop = button(t("Stop watching"), this.close, { icon: "close", kind: "square" });
    const tools = h("div", { class: "tools" }, stop, this.earlier, this.#count, this.later);
    // Its words say all that the grid shows.
    this.element = h("div", { class: "reasoning" }, set(grid, { "aria-hidden": true }), tools);
  }

  /** @param {number} at past the last step, it closes */
  turnTo(at) {
    if (at === this.#thoughts.length) return this.close();
    this.#at = Math.max(at, 0);
    const [desk, thought] = [this.#desk, this.#thoughts[this.#at]];
    const { text, rows, place, placed, supposing } = thought;
    desk.show({ rows: this.#rows, phase: "guessing", trial: placed, supposing }, this.element);
    desk.note.show("reasoning", [h("p", {}, text)], { rows, onDismiss: this.close });
    this.#count.textContent = `${this.#at + 1}/${this.#thoughts.length}`;
    set(this.earlier, { "aria-disabled": this.#at === 0 });
    set(this.element, { "data-supposing": supposing });
    this.#showNotes(thought);
    actOut(desk.board.element, place === null ? [] : [{ row: rows[0], place }]);
  }

  /** @param {Parlour.Thought} thought */
  #showNotes({ possible, placed, needed }) {
    for (const { element, digit, place } of this.#cells) {
      const crossed = !(place === null ? possible.join("") : possible[place]).includes(digit);
      const sure = (place === null ? needed : placed[place]).includes(digit);
      const news = crossed !== "crossed" in element.dataset || sure !== "sure" in element.dataset;
      set(element, { "data-crossed": crossed, "data-sure": sure });
      if (news) animate(element, { scale: [1, 1.25, 1] }, { duration: 500, delay: 200 });
    }
  }
}
