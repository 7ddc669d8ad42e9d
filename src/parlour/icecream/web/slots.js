/** The places of the row being built, as buttons. */

import { animate, fill, h, set } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { FLAVOUR_NAMES, flavourOf, scoop } from "./pieces.js";

export class Slots {
  #draft;
  #flavours;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {{length: number, flavours: string[]}} rules
   */
  constructor(draft, { length, flavours }) {
    this.#draft = draft;
    this.#flavours = flavours;
    this.buttons = Array.from({ length }, (_, place) => {
      // The first tap chooses a token to be replaced, and a second takes it out.
      const onclick = () => (draft.cursor === place ? draft.takeOut(place) : draft.choose(place));
      return h("button", { type: "button", class: "place slot", "data-place": place, onclick });
    });
  }

  show() {
    this.buttons.forEach((button, place) => {
      const digit = this.#draft.places[place];
      const flavour = digit && flavourOf(digit, this.#flavours);
      const label = flavour
        ? t("Place {place}: {flavour}", { place: place + 1, flavour: FLAVOUR_NAMES[flavour] })
        : t("Place {place}: empty", { place: place + 1 });
      set(button, { "aria-label": label, "aria-current": this.#draft.cursor === place });
      if (button.dataset.digit === digit) return;
      button.dataset.digit = digit;
      const token = flavour ? scoop(flavour) : null;
      fill(button, token);
      if (token) animate(token, { scale: [0.5, 1.15, 1] }, { duration: 200, easing: "ease-out" });
    });
  }
}
