/** One room as a page knows it, kept up to date by its socket. */

import { address } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { toast } from "../../shell/web/notices.js";
import { complain, Problem } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";

/** @typedef {Parlour.RoomView} Room */

const NO_SUCH_ROOM = 4404;
const SUPERSEDED = 4409;
/** Milliseconds. The server sends a pulse every 8 seconds. */
const SILENCE = 20_000;
const PATIENCE = 6000;
const LONGEST_WAIT = 3000;

export class Feed {
  gone = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #live = false;
  #wanted = false;
  #failures = 0;
  #timer = 0;
  #onChange;
  /** @type {(() => void) | undefined} */
  #hideWarning;

  /**
   * @param {Room} room
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(room, onChange, signal) {
    this.room = room;
    this.#onChange = onChange;
    // The socket of a phone that has slept may be dead and not know it.
    const wake = () => this.#wanted && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    signal.addEventListener("abort", () => this.#drop());
  }

  /** Begin again with a new socket, which also carries a cookie that has been set since. */
  connect() {
    this.#drop();
    if (this.gone) return;
    this.#wanted = true;
    const socket = new WebSocket(address(`api/rooms/${this.room.code}/live`).replace("http", "ws"));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => (code === NO_SUCH_ROOM ? this.#end() : this.#lost(code));
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#lost(), PATIENCE);
  }

  /** @param {string} name @param {boolean} plays */
  async join(name, plays) {
    const room = await call("join_room", { code: this.room.code, name, plays });
    this.connect();
    this.#take(room);
  }

  /**
   * Ask for a change, and show a refusal if there is one.
   * @param {string} operation
   * @param {object} [given]
   * @returns {Promise<boolean>} whether it was made
   */
  async order(operation, given) {
    try {
      const room = await call(operation, { code: this.room.code, ...given });
      // A socket's changes build on its own frames alone.
      if (room && !this.#live) this.#take(room);
      return true;
    } catch (error) {
      complain(error);
      this.#onChange();
      return false;
    }
  }

  /** @param {{type: string} & Room} frame */
  #hear({ type, ...fields }) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE);
    this.#live = true;
    this.#failures = 0;
    this.#reassure();
    if (type === "room") this.#take(fields);
    if (type === "change") this.#take(changed(this.room, fields));
  }

  /** @param {number} [code] */
  #lost(code) {
    if (!this.#live) this.#poll();
    this.#drop();
    // The player has many tabs open; this one comes back when it is looked at.
    if (code === SUPERSEDED && document.hidden) return;
    const wait = Math.min(LONGEST_WAIT, 300 * 2 ** this.#failures++);
    // At random, so that a whole school does not knock at the same moment.
    this.#timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
  }

  /** After a socket that never spoke, so that a room works even where sockets are blocked. */
  async #poll() {
    try {
      const room = await call("see_room", { code: this.room.code }, { once: true });
      this.#reassure();
      if (!this.#live && room.version >= this.room.version) this.#take(room);
    } catch (error) {
      if (error instanceof Problem && error.status === 404) this.#end();
      else if (!this.#live) {
        const warning = t("The connection is lost. Your place is safe. Trying again…");
        this.#hideWarning ??= toast(warning, { lasting: true });
      }
    }
  }

  #reassure() {
    this.#hideWarning?.();
    this.#hideWarning = undefined;
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#live = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #end() {
    this.#drop();
    this.#reassure();
    this.gone = true;
    this.#onChange();
  }

  /** @param {Room} room */
  #take(room) {
    this.room = room;
    this.#onChange();
  }
}

/**
 * @param {Room} room
 * @param {Partial<Room>} change of the players, it has only those who changed
 * @returns {Room}
 */
function changed(room, change) {
  const all = [...room.players, ...(change.players ?? [])];
  const players = [...new Map(all.map((player) => [player.number, player])).values()];
  return { ...room, ...change, players: players.sort((a, b) => a.number - b.number) };
}

/** @param {Room} room */
export const isMember = ({ you }) => you?.role === "plays" || you?.role === "watches";

/** @param {Room} room */
export const ownRow = ({ players, you }) => players.find(({ number }) => number === you?.number);

/**
 * The player whom a match is waiting for.
 * @param {Room} room
 */
export function awaitedPlayer({ players, view, status }) {
  if (status !== "playing" || !view) return undefined;
  return players.find(({ round }) => round?.seat === view.awaited);
}
