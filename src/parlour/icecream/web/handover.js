/** The cover screen between a setter and a guesser who share a device. */

import { h } from "../../shell/web/dom.js";
import { hush } from "../../shell/web/notices.js";
import { playerName } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { button, icon } from "../../shell/web/widgets.js";

/** @param {import("./pieces.js").View} view */
export function sharesDevice({ players, setter, guesser }) {
  return setter !== null && players[setter].mine && players[guesser].mine;
}

/**
 * @param {import("./pieces.js").View} view
 * @param {() => void} onReady
 */
export function handOver(view, onReady) {
  hush();
  const title = t("Pass the device on. It is {name}’s turn.", {
    name: playerName(view, view.guesser),
  });
  const onclose = () => {
    screen.remove();
    onReady();
  };
  /** @type {HTMLDialogElement} */
  const screen = h(
    "dialog",
    { class: "handover", "aria-label": title, onclose },
    h("div", { class: "awning-shadow" }, h("div", { class: "awning" })),
    h(
      "div",
      { class: "stack centred" },
      icon("lock"),
      h("p", {}, t("The code is hidden.")),
      h("h2", {}, title),
      button(t("Start guessing"), () => screen.close(), { kind: "primary large" }),
    ),
  );
  document.body.append(screen);
  screen.showModal();
  return screen;
}
