/** The way out for a player who is stuck. */

import { h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { button, openDialog } from "../../shell/web/widgets.js";

/** @typedef {import("./pieces.js").Session} Session */

/**
 * What this device may give up. In a room, only the host ends the game.
 * @param {Session} session
 */
function ways({ view, watching }) {
  const playing = !watching && view.status !== "over";
  const code = playing && view.phase === "guessing" && view.players[view.guesser].mine;
  const lastCode = view.earlier.length + 1 === view.rounds * view.players.length;
  return { code, game: playing && !view.room && !(code && lastCode) };
}

/** @param {Session} session */
function ask(session) {
  const { code, game } = ways(session);
  const { turn } = session.view;
  /** @param {Record<string, true>} action */
  const send = (action) => () => {
    dialog.close();
    // A computer may have moved meanwhile, but the code that is given up must be the one meant.
    if (action.stop || session.view.turn === turn) session.send(action);
  };
  const dialog = openDialog(
    t("Give up?"),
    code && h("p", {}, t("A code that is given up scores nothing.")),
    game && h("p", {}, t("A game that is ended keeps its scores as they stand.")),
    h(
      "div",
      { class: "cluster" },
      code && button(t("Give up this code"), send({ give_up: true }), { kind: "primary" }),
      game && button(t("End the game"), send({ stop: true }), { kind: code ? "" : "primary" }),
      button(t("Cancel"), () => dialog.close()),
    ),
  );
}

/** @param {Session} session */
export function giveUpButton(session) {
  const looks = { icon: "flag", kind: "quiet square corner give-up" };
  const flag = button(t("Give up"), () => ask(session), looks);
  const show = () => {
    const { code, game } = ways(session);
    flag.hidden = !(code || game);
  };
  session.watch(show);
  show();
  return flag;
}
