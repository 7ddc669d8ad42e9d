/** What surrounds every page: the bar's buttons, and the settings. */

import { complain, request } from "./api.js";
import { find, set } from "./dom.js";
import { prefers, recall, remember } from "./memory.js";
import { note } from "./sound.js";

const settings = find("#settings");
const mute = find("#mute");

function showPreferences() {
  document.documentElement.dataset.shapes = prefers("shapes") ? "on" : "off";
  set(mute, { "aria-pressed": !prefers("sound") });
  set(find("use", mute), { href: prefers("sound") ? "#icon-sound" : "#icon-muted" });
  for (const input of settings.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = recall(input.name, true);
    if (input.name === "theme") input.checked = input.value === recall("theme", "system");
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function prefer(name, value) {
  remember(name, value);
  showPreferences();
  dispatchEvent(new Event("preference"));
  if (name === "sound") note(7);
}

settings.addEventListener("change", ({ target }) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
  prefer(name, type === "checkbox" ? checked : value);
});

mute.addEventListener("click", () => prefer("sound", !prefers("sound")));

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (!pressed) return;
  const { opens, language } = pressed.dataset;
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
  if ("closes" in pressed.dataset) pressed.closest("dialog")?.close();
  if (language) {
    request("PUT", "/api/me/language", { language }).then(() => location.reload(), complain);
  }
});

find("#vibration").hidden = !("vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
showPreferences();

// A page that comes back from the browser's history may show a game or a record long past.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
