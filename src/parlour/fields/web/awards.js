/** What a board can earn: its stars, and its challenge. */

import { h } from "../../shell/web/dom.js";
import { t, tn } from "../../shell/web/texts.js";
import { icon, stars } from "../../shell/web/widgets.js";
import { SWEETS } from "./speech.js";

/** Those that took hints are outlines. @param {Parlour.Earned} earned */
export function earnedStars({ stars: all, unaided }) {
  const row = stars(all);
  for (const star of [...row.children].slice(unaided, all)) star.classList.add("hinted-star");
  if (unaided < all) row.ariaLabel = `${row.ariaLabel}, ${t("with help")}`;
  return row;
}

/**
 * @param {Parlour.Challenge} challenge
 * @param {boolean} [met]
 */
export function challengeLine({ paths, last }, met = false) {
  const words = last
    ? t("Challenge: take this sweet last.")
    : tn("Challenge: clear it in {n} path.", "Challenge: clear it in {n} paths.", paths ?? 0);
  return h(
    "span",
    { class: "challenge" },
    met && h("span", { role: "img", "aria-label": t("Done") }, icon("trophy", "met")),
    words,
    last &&
      h("i", { class: "sweet", role: "img", "data-colour": last, "aria-label": SWEETS[last] }),
  );
}
