/** Where every document starts: the bar's buttons, the settings, and then the page itself. */

import { call } from "./call.js";
import { find, set } from "./dom.js";
import { prefers, recall, remember } from "./memory.js";
import { begin } from "./navigation.js";
import { complain, Problem } from "./problem.js";
import { note } from "./sound.js";
import { shieldTaps } from "./taps.js";
import { followTurns } from "./whose-turn.js";

function showPreferences() {
  const mute = find("#mute");
  document.documentElement.dataset.shapes = prefers("shapes") ? "on" : "off";
  set(mute, { "aria-pressed": !prefers("sound") });
  set(find("use", mute), { href: prefers("sound") ? "#icon-sound" : "#icon-muted" });
  for (const input of find("#settings").querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = recall(input.name, true);
    if (input.name === "theme") input.checked = input.value === recall("theme", "system");
  }
  find("#vibration").hidden = !("vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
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

/** Scripts translate some texts as they load, so the document starts again. @param {string} language */
async function chooseLanguage(language) {
  await call("choose_language", { language });
  location.reload();
}

async function findVoice() {
  if (window.speechSynthesis?.getVoices().length) (await import("./aloud.js")).offerReading();
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.closest("#settings"))) return;
  prefer(target.name, target.type === "checkbox" ? target.checked : target.value);
});

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (!pressed) return;
  const { opens, language } = pressed.dataset;
  if (pressed.id === "mute") prefer("sound", !prefers("sound"));
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
  if ("closes" in pressed.dataset) pressed.closest("dialog")?.close();
  if (language) chooseLanguage(language);
});

document.addEventListener("click", shieldTaps, { capture: true });
addEventListener("screen", showPreferences);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  complain(event.reason);
});
// A page that comes back from the browser's history may show a game or a record long past.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// For early.js, which speaks up if this never happens.
document.documentElement.dataset.begun = "";
showPreferences();
// Voices may arrive late.
window.speechSynthesis?.addEventListener("voiceschanged", findVoice);
findVoice();
followTurns();
begin();
