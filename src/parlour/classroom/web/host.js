/** The host's tools: for the room, and for one of its members. */

import { find, h, onTap } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { number, t } from "../../shell/web/texts.js";
import { button, confirm, openDialog } from "../../shell/web/widgets.js";
import { RemovedList, renaming } from "./managing.js";
import { nameOf } from "./words.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./feed.js").Room} Room */
/** @typedef {Room["pace"]} Pace */

const PACES = [1, 1.5, 2, null];

export class HostTools {
  /** @type {HTMLInputElement} */
  #lock = find('[name="locked"]');
  #pace = find("#pace");
  #removed = new RemovedList((member) => this.feed.order("edit_member", { member, plays: true }));
  #saving = 0;

  /** @param {Feed} feed */
  constructor(feed) {
    this.feed = feed;
    /** @param {object} edit */
    const save = async (edit) => {
      // Until the socket confirms it, a frame about something else must not flip the switch back.
      this.#saving = Date.now() + 1000;
      if (await feed.order("edit_room", edit)) return;
      this.#saving = 0;
      this.show(feed.room);
    };
    this.#lock.onchange = () => save({ locked: this.#lock.checked });
    this.#pace.append(...paceChoices("pace", feed.room.pace, (pace) => save({ pace })));
    onTap("#add-computer", () => {
      /** @type {HTMLSelectElement} */
      const strength = find("#strength");
      return feed.order("add_computer", { computer: strength.value });
    });
    // With the round that the host saw, a request that is sent again starts nothing more.
    onTap("#start", () => {
      const { series, round } = feed.room;
      return feed.order("start_round", { series, round });
    });
    onTap("#end", () => this.#end());
    onTap("#close-room", () => this.#close());
    for (const id of ["#skip", "#strip-skip"]) {
      onTap(id, () => feed.order("skip_turn", { turn: feed.room.view?.turn }));
    }
  }

  /** @param {Room} room */
  show({ hosting, status, kind, timed, locked, pace, players, places, series }) {
    const [idle, playing] = [hosting && status !== "playing", hosting && status === "playing"];
    /** @type {NodeListOf<HTMLElement>} */
    const own = document.querySelectorAll('[data-for="host"]');
    for (const element of own) element.hidden = !hosting;
    find("#start").hidden = find("#change-game").hidden = !idle;
    find("#end").hidden = !playing;
    find("#skip").hidden = !(playing && kind === "match");
    find("#computers").hidden = !(idle && kind === "match" && players.length < places);
    find("#to-class").hidden = kind !== "race" || status === "lobby";
    find("#results").hidden = find("#workbook").hidden = status === "lobby" && series === 1;
    find("#start span").textContent =
      status === "over" ? t("Play again") : status === "between" ? t("Next round") : t("Start");
    find("#end span").textContent = kind === "race" ? t("End the round") : t("End the match");
    this.#pace.hidden = !timed;
    if (Date.now() > this.#saving) {
      this.#lock.checked = locked;
      for (const input of this.#pace.querySelectorAll("input"))
        input.checked = input.value === `${pace}`;
    }
    this.#removed.show(hosting?.removed ?? []);
  }

  /** @param {number} member */
  manage(member) {
    const { room } = this.feed;
    const player = room.players.find((other) => other.number === member);
    const { name } = player ?? room.spectators.find((other) => other.number === member) ?? {};
    if (!room.hosting) return;
    /** @type {HTMLDialogElement} */
    let dialog;
    /** @type {(operation: string, given?: object) => () => Promise<void>} */
    const closing = (operation, given) => async () => {
      if (await this.feed.order(operation, given)) dialog.close();
    };
    const remove = button(t("Remove"), closing("remove_member", { member }), {
      icon: "bin",
      kind: "danger",
    });
    if (name === undefined) {
      const placed = room.standings.find((other) => other.number === member);
      if (!placed) return;
      const consequence = t("This player has left. Removing them takes them off the results.");
      dialog = openDialog(nameOf(placed), h("p", {}, consequence), remove);
      return;
    }
    const round = room.status === "playing" ? player?.round : null;
    const seat = room.kind === "match" && round && { seat: round.seat };
    const unseated = [...room.players.filter((other) => !other.round), ...room.spectators];
    const { [member]: pace = 1 } = room.hosting.paces;
    dialog = openDialog(
      name,
      !room.class_code &&
        renaming(room.code, { number: member, name }, (name) =>
          closing("edit_member", { member, name })(),
        ),
      room.timed &&
        player &&
        h(
          "fieldset",
          {},
          h("legend", {}, t("Time for this player")),
          paceChoices("own-pace", pace, (pace) => this.feed.order("edit_member", { member, pace })),
        ),
      seat &&
        h(
          "fieldset",
          { class: "stack tight" },
          h("legend", {}, t("Give the seat, with its points, to:")),
          unseated.map((taker) =>
            button(taker.name, closing("give_seat", { ...seat, number: taker.number }), {
              icon: "person",
            }),
          ),
          !player?.computer &&
            button(t("A computer"), closing("give_seat", seat), { icon: "computer" }),
        ),
      h(
        "div",
        { class: "cluster filling" },
        !round &&
          !player?.computer &&
          button(
            player ? t("Only watch") : t("Let them play"),
            closing("edit_member", { member, plays: !player }),
            {
              icon: player ? "eye" : "play",
            },
          ),
        member !== room.host && !(seat && player?.computer) && remove,
      ),
    );
  }

  async #end() {
    const question = this.feed.room.kind === "race" ? t("End the round?") : t("End the match?");
    const consequence = t("Everybody stops now, and keeps the points that they have.");
    if (await confirm(question, consequence, t("End it"))) await this.feed.order("end_round");
  }

  async #close() {
    const consequence = t("Its results are deleted, and nobody can come back to it.");
    if (!(await confirm(t("Close the room?"), consequence, t("Close the room")))) return;
    const { class_code } = this.feed.room;
    if (await this.feed.order("close_room"))
      await go(class_code ? `classes/${class_code}` : "rooms");
  }
}

/**
 * @param {string} name
 * @param {Pace} chosen
 * @param {(pace: Pace) => unknown} choose
 */
function paceChoices(name, chosen, choose) {
  const choices = PACES.map((pace) => {
    const input = { type: "radio", name, value: `${pace}`, checked: pace === chosen };
    const label = pace === null ? t("No clock") : pace === 1 ? t("Usual") : `× ${number(pace)}`;
    return h(
      "label",
      { class: "choice" },
      h("input", { ...input, onchange: () => choose(pace) }),
      label,
    );
  });
  return [
    h("div", { class: "choices" }, choices),
    h("small", { class: "muted" }, t("It counts from the next round on.")),
  ];
}
