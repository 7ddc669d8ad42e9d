/** Handing over a text, a link or a file. */

import { h } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./texts.js";
import { openDialog } from "./widgets.js";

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
