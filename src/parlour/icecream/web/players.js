/** The list of who plays on this device, and the question of who begins. */

import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { LEVELS } from "../../shell/web/pages/levels.js";
import { playerName } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { face, nameOf } from "../../shell/web/whose-turn.js";
import { button, icon } from "../../shell/web/widgets.js";

const MOST = 6;
const STRENGTHS = {
  easy: t("Computer: beginner"),
  medium: t("Computer: clever"),
  perfect: t("Computer: perfect"),
};

/**
 * A profile is known by its `tag`.
 * @typedef {{name: string | null, computer: string | null, tag?: string, level?: Parlour.Me["level"]}} Player
 */

/**
 * A form with two players of one name is not sent, and points at the second.
 * @param {HTMLInputElement[]} fields
 * @param {string[]} [seated] the names of players who have no field
 */
export function refuseNamesakes(fields, seated = []) {
  const names = fields.map((field) => (field.value.trim() || field.placeholder).toLowerCase());
  fields.forEach((field, at) => {
    const taken =
      names.indexOf(names[at]) < at || seated.some((name) => name.toLowerCase() === names[at]);
    field.setCustomValidity(taken ? t("Another player has this name. Add a letter to it.") : "");
  });
}

export class Players {
  #list = find("#players");
  /** @type {HTMLSelectElement} */
  #first = find("#first select");
  /** @type {HTMLInputElement} */
  #even = find("#own-levels input");
  #profiles;
  #onChange;
  /** The first is always the present player. @type {Player[]} */
  players;

  /**
   * It remembers its last choices.
   * @param {Parlour.ProfileView[]} profiles
   * @param {() => void} onChange
   */
  constructor(profiles, onChange) {
    this.#profiles = profiles;
    this.#onChange = onChange;
    const last = recall(
      "icecream.players",
      /** @type {Player[]} */ ([{ name: null, computer: null }]),
    );
    this.players = last.filter((player) => !player.tag || this.#profileOf(player));
    // One who has a name, or company, on this device goes by their profile.
    const own = profiles.find(({ current, nickname }) => current && (nickname || profiles[1]));
    const first = last[recall("icecream.first", 0)];
    if (!this.players[0] || this.players[0] !== last[0])
      this.players.unshift({ name: null, computer: null });
    this.players[0].tag = own?.tag;
    // A profile's level may have been changed since.
    for (const player of this.players) if (player.tag) player.level = undefined;
    this.#even.checked = recall("icecream.own-levels", false);
    onTap("#add-person", () => this.#add({ name: null, computer: null }));
    onTap("#add-computer", () => this.#add({ name: null, computer: "easy" }));
    for (const field of [this.#first, this.#even]) {
      field.addEventListener("change", () => this.#keep());
    }
    this.#show(this.players.indexOf(first));
  }

  get first() {
    return this.#first.selectedIndex;
  }

  /** As a new game takes them. */
  get seated() {
    return this.players.map((player) => {
      const profile = this.players.length > 1 ? this.#profileOf(player) : undefined;
      const name = profile ? nameOf(profile) : player.name;
      return { name, computer: player.computer, profile: profile?.id };
    });
  }

  /** Null under the box's rules. */
  get levels() {
    const isEven = this.#even.checked && this.players.length > 1;
    return isEven ? this.players.map((player) => this.#levelOf(player)) : null;
  }

  /** @param {Player} player */
  #profileOf({ tag }) {
    return this.#profiles.find((profile) => profile.tag === tag);
  }

  /** @param {Player} player */
  #levelOf(player) {
    if (player.computer) return LEVELS[Object.keys(STRENGTHS).indexOf(player.computer)][0];
    const present = player === this.players[0] && this.#profiles.find(({ current }) => current);
    return player.level ?? (present || this.#profileOf(player))?.level ?? "regular";
  }

  #keep() {
    remember("icecream.players", this.players);
    remember("icecream.first", this.first);
    remember("icecream.own-levels", this.#even.checked);
    this.#showFirst();
    this.#onChange();
  }

  /** @param {Player} player */
  #add(player) {
    this.players.push(player);
    this.#show();
    this.#keep();
    find(`li:last-child ${player.tag ? ".button" : ".input"}`, this.#list).focus();
  }

  /** @param {number} seat */
  #remove(seat) {
    const first = this.players[this.first];
    this.players.splice(seat, 1);
    this.#show(this.players.indexOf(first));
    this.#keep();
    find("#add-person").focus();
  }

  #show(first = this.first) {
    const [alone, full] = [this.players.length === 1, this.players.length >= MOST];
    find("#alone").hidden = !alone;
    find("#first").hidden = find("#own-levels").hidden = this.#list.hidden = alone;
    for (const id of ["#add-person", "#add-computer"]) find(id).toggleAttribute("disabled", full);
    const waiting = this.#profiles.filter(
      ({ tag, current }) => !current && this.players.every((player) => player.tag !== tag),
    );
    const offers = waiting.map((profile) => {
      const onclick = () => this.#add({ name: null, computer: null, tag: profile.tag });
      const looks = { type: "button", class: "button", disabled: full, onclick };
      return h("button", looks, face(profile.picture), "+ ", h("bdi", {}, nameOf(profile)));
    });
    fill(find("#add-profile"), offers);
    fill(
      this.#list,
      this.players.map((player, seat) => this.#line(player, seat)),
    );
    this.#showFirst(first);
  }

  #showFirst(first = this.first) {
    const players = this.seated;
    fill(
      this.#first,
      players.map((_, seat) => h("option", {}, playerName({ players }, seat))),
    );
    this.#first.selectedIndex = first in players ? first : 0;
    find("#new-game").classList.toggle("even", this.levels !== null);
    const seated = players.flatMap(({ name, profile }) => (profile && name) || []);
    refuseNamesakes([...this.#list.querySelectorAll("input")], seated);
  }

  /**
   * @param {Player} player
   * @param {number} seat
   */
  #line(player, seat) {
    const [profile, number] = [this.#profileOf(player), seat + 1];
    const remove = t("Remove player {number}", { number });
    return h(
      "li",
      {},
      profile ? face(profile.picture) : icon(player.computer ? "computer" : "person"),
      profile ? h("bdi", {}, nameOf(profile)) : this.#field(player, number),
      !player.computer && this.#levelField(player, number),
      seat > 0 && button(remove, () => this.#remove(seat), { icon: "close", kind: "quiet square" }),
    );
  }

  /**
   * A guest's name, or a computer's strength.
   * @param {Player} player
   * @param {number} number
   */
  #field(player, number) {
    const label = t("Player {number}", { number });
    const common = { class: "input", "aria-label": label };
    const field = player.computer
      ? h("select", common, optionsOf(Object.entries(STRENGTHS)))
      : h("input", { ...common, placeholder: label, maxlength: 32, autocomplete: "off" });
    field.value = player.computer ?? player.name ?? "";
    field.addEventListener("input", () => {
      player[player.computer ? "computer" : "name"] = field.value.trim() || null;
      this.#keep();
    });
    return field;
  }

  /**
   * @param {Player} player
   * @param {number} number
   */
  #levelField(player, number) {
    const label = t("Level of player {number}", { number });
    const field = h("select", { class: "input own-level", "aria-label": label }, optionsOf(LEVELS));
    field.value = this.#levelOf(player);
    field.addEventListener("input", () => {
      player.level = LEVELS[field.selectedIndex][0];
      this.#keep();
    });
    return field;
  }
}

/** @param {[string, string][]} named */
const optionsOf = (named) => named.map(([value, name]) => h("option", { value }, name));
