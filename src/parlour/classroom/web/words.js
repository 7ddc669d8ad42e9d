/** What a room says about itself. */

import { t, tn } from "../../shell/web/texts.js";
import { awaitedPlayer, ownRow } from "./feed.js";

/** @typedef {import("./feed.js").Room} Room */

/** More winners than this are counted, not named. */
const NAMED = 3;

/**
 * One who has deleted their data keeps their place, but not their name.
 * @param {Parlour.MemberView} member
 */
export const nameOf = ({ name, number }) => name || t("Player {number}", { number });

/** @param {Room} room */
export function headline(room) {
  const { status, round, rounds, hosting, kind } = room;
  if (status === "lobby") return hosting ? t("Invite your players") : t("Get ready!");
  if (status === "between") return t("After round {round} of {rounds}", { round, rounds });
  if (status === "over") return winners(room);
  if (kind === "match") return t("The match is on");
  return rounds > 1 ? t("Round {round} of {rounds}", { round, rounds }) : t("The race is on");
}

/**
 * @param {Room} room
 * @param {boolean} [projected] on a wall, "your place" would be nobody's
 */
export function subline(room, projected = false) {
  const { status, hosting, kind } = room;
  if (isHeld(room)) return t("The round ends within a minute, unless you let a player back in.");
  if (status === "playing") return progress(room);
  const own = ownRow(room);
  if (status !== "lobby" && own?.place && !projected) {
    const { place, score } = own;
    return tn(
      "Your place: {place}, with {n} point.",
      "Your place: {place}, with {n} points.",
      score,
      { place },
    );
  }
  if (status === "over") return "";
  if (!hosting) return t("The host will start the game.");
  if (status === "between") return t("Start the next round when everybody is ready.");
  return kind === "race"
    ? t("Start when you like. Latecomers can still join.")
    : t("Start when everybody is here.");
}

/** For the host, who has removed the last racer that the round waited for. @param {Room} room */
const isHeld = ({ status, kind, hosting, players }) =>
  status === "playing" &&
  kind === "race" &&
  Boolean(hosting?.removed.length) &&
  players.every(({ round }) => !round || round.finished);

/** @param {Room} room */
export function progress(room) {
  if (room.kind === "race") {
    const racers = room.players.filter(({ round }) => round);
    const finished = racers.filter(({ round }) => round?.finished).length;
    return t("Finished: {finished} of {all}", { finished, all: racers.length });
  }
  const awaited = awaitedPlayer(room);
  if (!awaited) return "";
  const { name, here, number } = awaited;
  if (number === room.you?.number) return t("Your turn!");
  return here ? t("Now playing: {name}", { name }) : t("{name} is away.", { name });
}

/** @param {Room} room */
function winners({ standings }) {
  const names = standings.filter(({ place, score }) => place === 1 && score > 0).map(nameOf);
  if (names.length === 0) return t("Nobody scored this time");
  if (names.length === 1) return t("{name} wins!", { name: names[0] });
  if (names.length <= NAMED) return t("A shared win for {names}!", { names });
  return tn("{n} player shares the win!", "{n} players share the win!", names.length);
}
