/** This device's game in the room, and the table that shows it. */

import { call } from "../../shell/web/call.js";
import { complain } from "../../shell/web/problem.js";
import { Session } from "../../shell/web/session.js";
import { ownRow } from "./feed.js";

/** @typedef {import("./feed.js").Room} Room */

export class Seat {
  /** @type {Session | null} */
  session = null;
  #key = "";
  #asked = "";
  /** @type {(() => void) | null} */
  #unmount = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../../shell/web/session.js").Mount} mount
   * @param {() => void} onReady called when a game has been fetched
   */
  constructor(root, mount, onReady) {
    this.root = root;
    this.mount = mount;
    this.onReady = onReady;
  }

  /** A match's view comes with the room; a racer fetches their own. @param {Room} room */
  follow(room) {
    const { view, game_id } = room;
    const key = `${view?.id} ${game_id}`;
    if (key !== this.#key) {
      this.#key = key;
      this.show(false);
      this.session?.close();
      this.session = view && new Session(view, { watching: !game_id });
      if (!view && game_id) this.#fetch(game_id, key);
    } else if (view && view.revision > (this.session?.view.revision ?? 0)) {
      this.session?.accept(view);
    }
    if (!view) this.#keepUp(room);
  }

  /** A table that is out of sight is taken away, so that it hears no keys. @param {boolean} shown */
  show(shown) {
    if (shown && this.session) this.#unmount ??= this.mount(this.root, this.session);
    else {
      this.#unmount?.();
      this.#unmount = null;
    }
  }

  /**
   * @param {string} id
   * @param {string} key
   */
  async #fetch(id, key) {
    const view = await call("see", { id }).catch(complain);
    if (!view || key !== this.#key) return;
    this.session = new Session(view);
    this.onReady();
  }

  /** The round's close unseals the game, and another tab may have moved. @param {Room} room */
  #keepUp(room) {
    const { session } = this;
    if (!session) return;
    const { moves = 0, finished = false } = ownRow(room)?.round ?? {};
    const { view, pending } = session;
    const endedElsewhere = finished && view.status !== "over" && pending.length === 0;
    const behind = endedElsewhere || moves > view.turn + pending.length;
    const reason = `${this.#key} ${room.status} ${moves} ${finished}`;
    if ((!behind && room.status === "playing") || reason === this.#asked) return;
    this.#asked = reason;
    session.refresh();
  }
}
