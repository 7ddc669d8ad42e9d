/** Who is doing what, and with how many points. */

import { h } from "../../shell/web/dom.js";
import { dailyName } from "../../shell/web/pages/today.js";
import { playerName } from "../../shell/web/session.js";
import { t, tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";

/** @typedef {import("./pieces.js").View} View */
/** A game's view, or as much of one as the companion has. @typedef {Parlour.Scores & Pick<View, "players"> & Partial<View>} Scored */

/** @param {Scored} view */
export function scoreboard(view) {
  const { round, rounds, scores, awaited } = view;
  const occasion = view.day ? dailyName(view.day) : view.title;
  const alone = scores.length === 1;
  const marked = view.winners.length > 0 ? view.winners : [awaited ?? view.guesser];
  const seats = scores.map((score, seat) =>
    h(
      "li",
      { "aria-current": !alone && marked.includes(seat) },
      h("bdi", {}, alone ? t("Points") : playerName(view, seat)),
      h("b", {}, score),
    ),
  );
  return [
    h(
      "p",
      { class: "occasion" },
      (alone || rounds === 1 || Boolean(view.levels?.length)) && h("span", {}, occasion),
      rounds > 1 && h("span", {}, t("Round {round} of {rounds}", { round, rounds })),
    ),
    (!alone || rounds > 1) && h("ul", { class: "seats plain-list" }, seats),
  ];
}

/** @param {Scored} view */
export function winnersLine(view) {
  const names = view.winners.map((seat) => playerName(view, seat));
  return names.length === 1
    ? t("{name} wins!", { name: names[0] })
    : t("A shared win for {names}!", { names });
}

/** @param {View} view */
export function finalScores(view) {
  const order = [...view.scores.keys()].sort((a, b) => view.scores[b] - view.scores[a]);
  const lines = order.map((seat) =>
    h(
      "li",
      { class: view.winners.includes(seat) ? "winner" : "" },
      icon(
        view.winners.includes(seat)
          ? "trophy"
          : view.players[seat].computer
            ? "computer"
            : "person",
      ),
      h("bdi", {}, playerName(view, seat)),
      h("b", {}, tn("{n} point", "{n} points", view.scores[seat])),
    ),
  );
  return h("ol", { class: "final-scores plain-list" }, lines);
}
