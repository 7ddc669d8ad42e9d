/** A room's page: chooses which of its screens to show. */

import { call } from "../../shell/web/call.js";
import { find, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { reload } from "../../shell/web/navigation.js";
import { announce } from "../../shell/web/notices.js";
import { confetti } from "../../shell/web/particles.js";
import { refusing } from "../../shell/web/problem.js";
import { scriptOf } from "../../shell/web/session.js";
import { cheer, tune } from "../../shell/web/sound.js";
import { t } from "../../shell/web/texts.js";
import { Draft } from "./draft.js";
import { awaitedPlayer, Feed, isMember, ownRow } from "./feed.js";
import { Hall, write } from "./hall.js";
import { Seat } from "./seat.js";
import { headline, progress, subline } from "./words.js";

/** @typedef {import("./feed.js").Room} Room */

/** Milliseconds in which a round's last move and its answer can be seen before the podium. */
const SUSPENSE = 3500;
const SCREENS = ["door", "outside", "play", "hall"];

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export async function load({ pathname }, { game = "" }) {
  const { mount } = await scriptOf(game);
  /** @type {Room} */
  const first = await call("see_room", { code: pathname.split("/").pop() ?? "" });
  return { first, mount, game };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ first, mount, game }, signal) {
  const feed = new Feed(first, update, signal);
  const hall = new Hall(feed);
  const seat = new Seat(find("#table"), mount, update);
  /** @type {HTMLInputElement} */
  const name = find("#name");
  const draft = new Draft("name", first.code);

  let known = first;
  let screen = "";
  let atTable = first.status === "playing";
  let suspense = 0;

  const projecting = () => location.hash === "#projector";
  const looking = () => projecting() || location.hash === "#watch";

  function update() {
    const { room } = feed;
    if (room.game !== game) return void reload();
    react(room, known);
    known = room;
    seat.follow(room);
    // A projector never shows what only this player may see.
    const hasTable = seat.session !== null && !(projecting() && room.game_id);
    find("#to-table").hidden = !hasTable;
    find("#to-table").classList.toggle("primary", room.status === "playing");
    write("#to-table span", room.status === "playing" ? t("Back to the game") : t("See the board"));
    write(
      "#outside h2",
      feed.gone ? t("This room is closed.") : t("The host has removed you from this room."),
    );
    document.documentElement.classList.toggle("projector", projecting());
    hall.show(room, projecting());
    showStrip(room);
    showDoor(room);
    if (feed.gone || room.you?.role === "removed") turnTo("outside");
    else if (!isMember(room) && !looking()) turnTo("door");
    else turnTo(atTable && hasTable ? "play" : "hall");
  }

  /** @param {string} next */
  function turnTo(next) {
    const changed = next !== screen;
    for (const id of SCREENS) find(`#${id}`).hidden = id !== next;
    document.body.classList.toggle("fitted", next === "play");
    if (changed && screen) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      scrollTo(0, 0);
      find(`#${next} [tabindex="-1"]`).focus();
    }
    if (changed && next === "door") name.focus();
    screen = next;
    seat.show(next === "play");
  }

  /** One who has left comes back as themselves, with their score. @param {Room} room */
  function showDoor({ you }) {
    find("#owner").hidden = !you;
    find("#door .field").hidden = Boolean(you);
    if (!you) return;
    name.value = you.name;
    write(
      "#owner",
      t(
        "In this room, this player is {name}. Another child can tap the picture at the top, and add a player.",
        { name: you.name },
      ),
    );
  }

  /** @param {Room} room */
  function showStrip(room) {
    const playing = room.status === "playing";
    const round = playing && room.kind === "race" && room.rounds > 1 && headline(room);
    write(
      "#strip-news",
      [round, playing ? progress(room) : headline(room)].filter(Boolean).join("\n"),
    );
    write("#to-hall span", playing ? t("Players") : t("Results"));
    find("#to-hall").classList.toggle("primary", !playing);
    find("#strip-skip").hidden = !(room.hosting && awaitedPlayer(room)?.here === false);
  }

  /**
   * Words, sounds and turns of the screen for what has just happened.
   * @param {Room} room
   * @param {Room} before
   */
  function react(room, before) {
    const playing = room.status === "playing";
    const game = room.game_id ?? room.view?.id;
    if (playing && (before.status !== "playing" || game !== (before.game_id ?? before.view?.id))) {
      clearTimeout(suspense);
      atTable = true;
      announce(headline(room));
      tune([4, 7, 9], 0.09);
    } else if (!playing && before.status === "playing") {
      announce(headline(room), subline(room));
      suspense = setTimeout(celebrate, screen === "play" ? SUSPENSE : 0);
    } else if (room.status === "lobby" && room.players.length > before.players.length) {
      const newest = room.players.filter((p) => !before.players.some((b) => b.number === p.number));
      announce(t("Joined: {names}", { names: newest.map((player) => player.name) }));
    } else if (room.view && progress(room) !== progress(before)) {
      announce(progress(room));
    }
  }

  function celebrate() {
    // Somebody who has opened a review is left to read it.
    if (!document.querySelector("dialog[open]")) atTable = false;
    update();
    const { room } = feed;
    const own = ownRow(room);
    const best = own ?? room.standings[0];
    if (room.status !== "over" || best?.place !== 1 || best.score === 0) return;
    cheer();
    confetti();
  }

  /** @param {boolean} plays */
  function join(plays) {
    return refusing(find("#refusal"), async () => {
      await feed.join(name.value, plays);
      remember("room-name", name.value);
      draft.drop();
    });
  }

  /** @param {string} hash */
  function look(hash) {
    history.replaceState(null, "", location.pathname + hash);
    update();
  }

  /** @param {boolean} table */
  function walk(table) {
    clearTimeout(suspense);
    atTable = table;
    update();
  }

  name.value ||= recall("room-name", "");
  draft.keep(name);
  onTap("#door form", () => join(true));
  onTap("#watch", () => {
    // A spectator with a name can be given a seat by the host.
    if (name.value.trim() && !feed.room.locked) return join(false);
    feed.connect();
    return look("#watch");
  });
  onTap("#come-in", () => {
    const { you } = feed.room;
    return you?.role === "watches"
      ? feed.order("join_room", { name: you.name, plays: true })
      : look("");
  });
  onTap("#to-hall", () => walk(false));
  onTap("#to-table", () => walk(true));
  onTap("#projector", () => {
    look("#projector");
    find("#headline").focus();
    document.documentElement.requestFullscreen?.().catch(() => {});
  });
  onTap("#leave-projector", () => {
    look(isMember(feed.room) ? "" : "#watch");
    find("#headline").focus();
    if (document.fullscreenElement) document.exitFullscreen();
  });
  addEventListener(
    "hashchange",
    () => {
      feed.connect();
      update();
    },
    { signal },
  );
  if (first.you || looking()) feed.connect();
  signal.addEventListener("abort", () => {
    clearTimeout(suspense);
    seat.show(false);
  });
  update();
}
