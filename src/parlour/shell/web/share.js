/** Handing over a text, a file or a challenge. */

import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { toast } from "./notices.js";
import { t } from "./texts.js";
import { button, openDialog } from "./widgets.js";

const DAILY_LINK = "links.daily";

/** @typedef {{id: string, game: string, link?: string | null}} Ended */

/**
 * @param {Ended} view
 * @param {string} kind
 * @param {() => Promise<string[]>} [lines] to send before the link
 */
export function challengeButton({ id }, kind, lines) {
  const open = async () => (await import("./challenge.js")).sendGame(id, await lines?.());
  return button(t("Challenge a friend"), open, { icon: "share", kind });
}

/** The way from an ended game back to the link that it answers, if any. @param {Ended} view */
export function compareButton({ id, game, link }) {
  const token =
    link ?? recall(`${DAILY_LINK}.${game}`, /** @type {Record<string, string>} */ ({}))[id];
  const looks = { icon: "people", kind: "primary" };
  return token ? button(t("Compare"), `${game}/link/#${token}`, looks) : null;
}

/**
 * A daily puzzle is the same game for all, so it cannot keep the link that led to it.
 * @param {Ended} view
 * @param {string} token
 */
export const noteDailyLink = ({ id, game }, token) =>
  remember(`${DAILY_LINK}.${game}`, { [id]: token });

/** @param {string} text */
export async function share(text) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ text });
    } else {
      await navigator.clipboard.writeText(text);
      toast(t("Copied. Paste it wherever you like."));
    }
  } catch (error) {
    // Over plain HTTP, as on a home network, there is neither sharing nor a clipboard.
    if (!(error instanceof DOMException && error.name === "AbortError")) offerToCopy(text);
  }
}

/** @param {string} text */
function offerToCopy(text) {
  const rows = text.split("\n").length + 1;
  const area = h("textarea", { class: "input", readonly: true, rows }, text);
  const label = h("span", {}, t("Copy this, and paste it wherever you like"));
  openDialog(t("Share"), h("label", { class: "field" }, label, area));
  area.focus();
  area.select();
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
