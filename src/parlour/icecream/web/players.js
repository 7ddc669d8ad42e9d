/** The list of who plays on this device, and the question of who begins. */

import { fill, find, h } from "../../shell/web/dom.js";
import { playerName } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { button, icon } from "../../shell/web/widgets.js";

const MOST = 6;
const STRENGTHS = {
  easy: t("Computer: beginner"),
  medium: t("Computer: clever"),
  perfect: t("Computer: perfect"),
};

/** @typedef {{name: string | null, computer: string | null}} Player */

/**
 * A form with two players of one name is not sent, and points at the second.
 * @param {HTMLInputElement[]} fields
 */
export function refuseNamesakes(fields) {
  const names = fields.map((field) => (field.value.trim() || field.placeholder).toLowerCase());
  fields.forEach((field, at) => {
    const taken = names.indexOf(names[at]) < at;
    field.setCustomValidity(taken ? t("Another player has this name. Add a letter to it.") : "");
  });
}

export class Players {
  #list = find("#players");
  /** @type {HTMLSelectElement} */
  #first = find("#first select");

  #onChange;

  /**
   * @param {Player[]} players the first is always a person
   * @param {number} first
   * @param {() => void} onChange
   */
  constructor(players, first, onChange) {
    this.players = players;
    this.#onChange = onChange;
    find("#add-person").addEventListener("click", () => this.#add(null));
    find("#add-computer").addEventListener("click", () => this.#add("easy"));
    this.#first.addEventListener("change", onChange);
    this.#show(first);
  }

  get first() {
    return this.#first.selectedIndex;
  }

  /** @param {string | null} computer */
  #add(computer) {
    this.players.push({ name: null, computer });
    this.#show();
    this.#onChange();
    find("li:last-child .input", this.#list).focus();
  }

  /** @param {number} seat */
  #remove(seat) {
    const first = this.players[this.first];
    this.players.splice(seat, 1);
    this.#show(this.players.indexOf(first));
    this.#onChange();
    find("#add-person").focus();
  }

  #show(first = this.first) {
    const alone = this.players.length === 1;
    find("#alone").hidden = !alone;
    find("#first").hidden = this.#list.hidden = alone;
    for (const id of ["#add-person", "#add-computer"]) {
      find(id).toggleAttribute("disabled", this.players.length >= MOST);
    }
    fill(
      this.#list,
      this.players.map((player, seat) => this.#line(player, seat)),
    );
    this.#showFirst(first);
  }

  #showFirst(first = this.first) {
    fill(
      this.#first,
      this.players.map((_, seat) => h("option", {}, playerName(this, seat))),
    );
    this.#first.selectedIndex = first in this.players ? first : 0;
    refuseNamesakes([...this.#list.querySelectorAll("input")]);
  }

  /**
   * @param {Player} player
   * @param {number} seat
   */
  #line(player, seat) {
    const label = t("Player {number}", { number: seat + 1 });
    const common = { class: "input", "aria-label": label };
    const strengths = Object.entries(STRENGTHS).map(([value, name]) =>
      h("option", { value }, name),
    );
    const field = player.computer
      ? h("select", common, strengths)
      : h("input", { ...common, placeholder: label, maxlength: 32, autocomplete: "off" });
    field.value = player.computer ?? player.name ?? "";
    field.addEventListener("input", () => {
      player[player.computer ? "computer" : "name"] = field.value.trim() || null;
      this.#showFirst();
      this.#onChange();
    });
    const remove = t("Remove player {number}", { number: seat + 1 });
    return h(
      "li",
      {},
      icon(player.computer ? "computer" : "person"),
      field,
      seat > 0 && button(remove, () => this.#remove(seat), { icon: "close", kind: "quiet square" }),
    );
  }
}
