/** The room apart from its table: the invitation, live progress, and the podium. */

import { fill, find, h, onTap, set } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { share } from "../../shell/web/share.js";
import { t, tn } from "../../shell/web/texts.js";
import { button, confirm } from "../../shell/web/widgets.js";
import { keptLine } from "./dates.js";
import { showEarlier } from "./earlier.js";
import { isMember } from "./feed.js";
import { HostTools } from "./host.js";
import { podiumSteps } from "./podium.js";
import { Roster } from "./roster.js";
import { Wall } from "./wall.js";
import { headline, subline } from "./words.js";

/** @typedef {import("./feed.js").Room} Room */

export class Hall {
  /** What each part was last built from. @type {Map<string, string>} */
  #built = new Map();
  #series = 1;

  /** @param {import("./feed.js").Feed} feed */
  constructor(feed) {
    this.feed = feed;
    this.tools = new HostTools(feed);
    this.roster = new Roster(find("#roster"), (number) => this.tools.manage(number));
    this.wall = new Wall(find("#hall .hall-head"));
    onTap("#share", () => share(find("#share").dataset.link ?? ""));
    onTap("#leave", () => this.#leave());
  }

  /**
   * @param {Room} room
   * @param {boolean} projected
   */
  show(room, projected) {
    const { status, players, spectators, hosting, you } = room;
    const onWall = projected && room.kind === "race" && status === "playing";
    set(find("#hall"), {
      "data-status": status,
      "data-guest": you?.role === "plays" && !hosting,
      "data-wall": onWall,
    });
    write("#headline", headline(room));
    write("#subline", subline(room, projected));
    write("#kept", projected ? "" : keptLine(room));
    find("#projector").hidden = you?.role === "plays" && !hosting;
    find("#locked").hidden = !room.locked;
    find("#leave").hidden = !isMember(room) || Boolean(hosting || room.class_code);
    find("#come-in").hidden =
      you?.role === "plays" ||
      you?.may_play === false ||
      Boolean(hosting) ||
      players.length >= room.places;
    this.tools.show(room);
    const listed = this.roster.show(room, projected);
    write("#roster-title", tn("{n} player", "{n} players", listed));
    this.wall.show(onWall && !this.feed.gone ? room : null);
    if (hosting && room.series !== this.#series) showEarlier(room);
    if (hosting) this.#series = room.series;
    const ranked = status === "between" || status === "over" ? room.standings : [];
    this.#build("#podium", ranked, () => podiumSteps(ranked));
    this.#build("#spectators", [spectators, !hosting], () => this.#spectators(room));
  }

  /**
   * Only when what it shows has changed, so that its animation and its focus last.
   * @param {string} selector
   * @param {unknown} source
   * @param {() => Node[]} make
   */
  #build(selector, source, make) {
    if (this.#built.get(selector) === JSON.stringify(source)) return;
    this.#built.set(selector, JSON.stringify(source));
    const parts = make();
    fill(find(selector), parts).hidden = parts.length === 0;
  }

  /** @param {Room} room */
  #spectators({ spectators, hosting }) {
    if (spectators.length === 0) return [];
    const names = spectators.map(({ name, number }) =>
      hosting ? button(name, () => this.tools.manage(number)) : h("bdi", { class: "badge" }, name),
    );
    return [h("span", { class: "muted" }, t("Watching:")), ...names];
  }

  async #leave() {
    const { you, status, game_id } = this.feed.room;
    const consequence = t("You cannot go on with the game that is being played.");
    const inGame = status === "playing" && game_id;
    if (inGame && !(await confirm(t("Leave the room?"), consequence, t("Leave the room")))) return;
    if (await this.feed.order("remove_member", { member: you?.number })) await go("./");
  }
}

/**
 * A screen reader loses its place in a text that is replaced, even by itself.
 * @param {string} selector
 * @param {string} text
 */
export function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}
