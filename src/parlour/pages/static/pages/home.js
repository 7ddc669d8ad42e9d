/** The home page. It can be used at once, and what is the player's own follows. */

import { gamePath } from "../shell/addresses.js";
import { call } from "../shell/call.js";
import { fill, find, h, onTap } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { t, tn } from "../shell/texts.js";
import { icon } from "../shell/widgets.js";
import { historyLine } from "./history.js";
import { today } from "./today.js";

const UNFINISHED_SHOWN = 3;

/** @param {Element} counter */
async function offerDaily(counter) {
  // The date is read at the tap: the page may have been open since yesterday.
  const puzzle = () => ({ game: counter.getAttribute("data-game") ?? "", day: today() });
  onTap(find(".daily", counter), async () => go(gamePath(await call("open_daily", puzzle()))));
  const standing = await call("daily", puzzle(), { once: true }).catch(() => null);
  if (!standing) return;
  const { finished, streak } = standing;
  fill(
    find(".daily-standing", counter),
    streak > 0 && h("span", { class: "badge" }, icon("flame"), tn("{n} day", "{n} days", streak)),
    finished && h("span", { class: "done", role: "img", "aria-label": t("Done") }, icon("check")),
  );
}

/** @param {HTMLElement} card */
async function listUnfinished(card) {
  const history = await call("history");
  const unfinished = history.filter(({ over }) => !over).slice(0, UNFINISHED_SHOWN);
  fill(find("ul", card), await Promise.all(unfinished.map(historyLine)));
  card.hidden = unfinished.length === 0;
}

export function show() {
  for (const counter of document.querySelectorAll("section[data-game]")) offerDaily(counter);
  listUnfinished(find("#unfinished"));
}
