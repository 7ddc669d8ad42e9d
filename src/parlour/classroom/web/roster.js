/** The list of players. Each keeps one element, so focus stays put while scores change. */

import { animate, fill, h, set } from "../../shell/web/dom.js";
import { number, t, tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";
import { nameOf } from "./words.js";

/** @typedef {import("./feed.js").Room} Room */
/** @typedef {Parlour.PlayerView & {note?: string}} Player */

const TINTS = ["rose", "mint", "sky", "butter", "lilac", "peach"];
const MOST_LANES = 7;

export class Roster {
  /** @type {Map<number, Row>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} list
   * @param {(number: number) => void} manage opens the host's tools for a player
   */
  constructor(list, manage) {
    this.list = list;
    this.manage = manage;
  }

  /**
   * @param {Room} room
   * @param {boolean} projected
   * @returns {number} how many are listed
   */
  show(room, projected) {
    const ranked = room.status === "between" || room.status === "over";
    // Names hold still during a round, so that everybody can find their own.
    const present = room.players.filter((player) => !(projected && isAbsent(player, room)));
    const players = ranked
      ? [...present, ...formerPlayers(room)].sort((a, b) => last(a) - last(b))
      : present;
    const rows = new Map();
    for (const player of players) {
      const known = this.#rows.get(player.number);
      const manage = room.hosting && (() => this.manage(player.number));
      const row = known && known.managed === Boolean(manage) ? known : new Row(manage);
      row.show(player, room, ranked);
      rows.set(player.number, row);
    }
    for (const [key, row] of this.#rows) if (rows.get(key) !== row) row.element.remove();
    this.#rows = rows;
    [...rows.values()].forEach(({ element }, index) => {
      const there = this.list.children[index] ?? null;
      if (there !== element) this.list.insertBefore(element, there);
    });
    const columns = columnsFor(players.length, room);
    this.list.style.setProperty("--columns", String(columns));
    this.list.style.setProperty("--rows", String(Math.ceil(players.length / columns) || 1));
    set(this.list, { "data-crowd": players.length > 36 ? "large" : players.length > 8 && "some" });
    set(this.list, { "data-lanes": columns === 1 });
    return players.length;
  }
}

/**
 * A projector shows everybody at once. A race has its whole width, and gives a few a lane each.
 * @param {number} count
 * @param {Room} room
 */
function columnsFor(count, { kind, status }) {
  if (kind === "race" && status === "playing") {
    return count <= MOST_LANES ? 1 : Math.round(Math.sqrt(count / 2.2));
  }
  return Math.max(2, Math.ceil(Math.sqrt(count / 3.7)));
}

/**
 * A pupil of the class who has not come to its race.
 * @param {Player} player
 * @param {Room} room
 */
const isAbsent = ({ here, round, score }, { kind }) => kind === "race" && !here && !round && !score;

/** @param {Player} player */
const last = ({ place }) => place ?? Number.MAX_SAFE_INTEGER;

/**
 * Those who have a place in the standings, but play no longer.
 * @param {Room} room
 * @returns {Player[]}
 */
function formerPlayers({ standings, players, spectators }) {
  /** @type {(members: Parlour.MemberView[], one: Parlour.MemberView) => boolean} */
  const has = (members, one) => members.some(({ number }) => number === one.number);
  return standings
    .filter((placed) => !has(players, placed))
    .map((placed) => ({
      ...placed,
      name: nameOf(placed),
      computer: null,
      here: false,
      round: null,
      note: has(spectators, placed) ? t("watching") : t("has left"),
    }));
}

class Row {
  #shown = "";
  /** @type {Player["round"]} */
  #round = null;
  #face = h("span");
  #name = h("span", { class: "who" });
  #score = h("span", { class: "points" });
  #bar = h("span", { class: "bar-of-progress", "aria-hidden": true });

  /** @param {(() => void) | null} manage */
  constructor(manage) {
    this.managed = Boolean(manage);
    const parts = [this.#face, this.#name, this.#score, this.#bar];
    const opens = { type: "button", "aria-haspopup": "dialog", onclick: manage };
    this.element = h("li", {}, manage ? h("button", opens, parts) : h("div", {}, parts));
  }

  /**
   * @param {Player} player
   * @param {Room} room
   * @param {boolean} ranked
   */
  show(player, { status, you, host, kind }, ranked) {
    const { name, here, score, round } = player;
    const [mine, hosts] = [player.number === you?.number, player.number === host];
    const state = JSON.stringify([player, status, mine, hosts]);
    if (state === this.#shown) return;
    this.#shown = state;
    const racing = status === "playing" && kind === "race" && round !== null;
    const finished = racing && round.finished;
    const notes = [
      mine && t("you"),
      hosts && t("host"),
      player.note ?? (!here && t("away")),
      status === "playing" && !round && (here || kind === "match") && t("plays next time"),
    ].filter(Boolean);
    set(this.element, { "data-mine": mine, "data-away": !here, "data-finished": finished });
    set(this.#face, { class: `face ${TINTS[player.number % TINTS.length]}` });
    fill(this.#face, face(player, ranked, finished));
    fill(
      this.#name,
      h("bdi", {}, name),
      " ",
      notes.length > 0 && h("small", {}, notes.join(" · ")),
    );
    fill(
      this.#score,
      status !== "lobby" && both(number(score), tn("{n} point", "{n} points", score)),
    );
    this.#bar.hidden = !racing;
    this.element.style.setProperty("--done", String(finished ? 1 : (round?.done ?? 0)));
    this.element.style.setProperty("--letters", String([...name].length));
    if (racing && this.#round) this.#react(this.#round, round);
    this.#round = racing ? round : null;
  }

  /**
   * A hop for each move, and a leap at the finish, whatever came of either.
   * @param {Parlour.AttemptView} before
   * @param {Parlour.AttemptView} now
   */
  #react(before, now) {
    if (now.finished && !before.finished) {
      animate(this.#face, { scale: [1, 1.4, 1], rotate: ["-1turn", "0turn"] }, { duration: 700 });
    } else if (now.moves > before.moves) {
      animate(this.#face, { translate: ["0", "0 -18%", "0"] }, { duration: 350 });
    }
  }
}

/**
 * @param {Player} player
 * @param {boolean} ranked
 * @param {boolean} finished
 */
function face({ name, computer, place }, ranked, finished) {
  if (ranked && place) return both(String(place), t("Place in the standings: {place}.", { place }));
  if (finished) return both(icon("check"), t("Finished:"));
  return computer ? icon("computer") : h("span", { "aria-hidden": true }, initial(name));
}

/** @param {string} name */
function initial(name) {
  const [first] = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)] : [];
  return (first?.segment ?? [...name][0]).toUpperCase();
}

/**
 * @param {string | Node} seen
 * @param {string} heard
 */
function both(seen, heard) {
  return [
    h("span", { "aria-hidden": true }, seen),
    h("span", { class: "visually-hidden" }, `${heard} `),
  ];
}
