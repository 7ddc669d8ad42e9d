/** The home page's Install button. */

import { find, onTap } from "../../../shell/web/dom.js";

/** The browser's own offer, held back for the button. @type {{prompt: () => unknown} | null} */
let offer = null;

/** Safari on an iPhone or iPad makes no offer, but can install from its Share menu. */
const byHand = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

export const canInstall = () => Boolean(offer || byHand);

export function offerInstalling() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    hold(/** @type {any} */ (event));
  });
  addEventListener("appinstalled", () => hold(null));
  addEventListener("screen", wire);
  wire();
}

function wire() {
  if (document.querySelector("#install")) onTap("#install", install);
  hold(offer);
}

/** @param {typeof offer} made */
function hold(made) {
  offer = made;
  document.querySelector("#install")?.toggleAttribute("hidden", !canInstall());
}

export function install() {
  if (!offer) return /** @type {HTMLDialogElement} */ (find("#installing")).showModal();
  offer.prompt();
  // An offer works once. If it is declined, the browser makes another.
  hold(null);
}
