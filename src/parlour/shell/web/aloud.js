/** Reading words aloud. `frame.js` loads this once the browser has a voice. */

import { set } from "./dom.js";
import { screenSignal } from "./screen.js";
import { language } from "./texts.js";

/** Aborted when the words that are being read are to stop. */
let reading = new AbortController();

/** Any other voice would send the words to somebody's server. */
function localVoice() {
  const fitting = speechSynthesis
    .getVoices()
    .filter(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language);
  return fitting.find((voice) => voice.default) ?? fitting[0];
}

/** Shows every `aloudButton`, or hides them all. */
export function offerReading() {
  document.documentElement.classList.toggle("voiced", Boolean(localVoice()));
}

/** @param {Element} button */
function wordsBeside(button) {
  const lines = [...(button.parentElement?.querySelectorAll("h2, p") ?? [])];
  const shown = lines.filter((line) => line.getClientRects().length > 0);
  return shown.map((line) => line.textContent).join("\n");
}

/**
 * @param {Element} button
 * @param {SpeechSynthesisVoice} voice
 */
function read(button, voice) {
  const own = new AbortController();
  const [words, stop] = [wordsBeside(button), () => own.abort()];
  const changes = new MutationObserver(() => wordsBeside(button) === words || stop());
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  screenSignal().addEventListener("abort", stop, { signal: own.signal });
  addEventListener("pagehide", stop, { signal: own.signal });
  own.signal.onabort = () => {
    changes.disconnect();
    set(button, { "aria-pressed": false });
    speechSynthesis.cancel();
  };
  reading = own;
  set(button, { "aria-pressed": true });
  const speech = new SpeechSynthesisUtterance(words);
  Object.assign(speech, { voice, lang: voice.lang, onend: stop, onerror: stop });
  speechSynthesis.speak(speech);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(".aloud");
  if (!button) return;
  const [wasReading, voice] = [button.getAttribute("aria-pressed") === "true", localVoice()];
  reading.abort();
  if (voice && !wasReading) read(button, voice);
});
