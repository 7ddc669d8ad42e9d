import { request, startGame } from "../shell/api.js";
import { fill, find, h, pageData } from "../shell/dom.js";
import { t, tn } from "../shell/texts.js";
import { icon } from "../shell/widgets.js";
import { historyLine } from "./history.js";
import { today } from "./today.js";

const UNFINISHED_SHOWN = 3;

/** @param {Element} counter */
async function offerDaily(counter) {
  // The date is read at the tap: the page may have been open since yesterday.
  const path = () => `/api/daily/${counter.getAttribute("data-game")}/${today()}`;
  find(".daily", counter).addEventListener("click", () => startGame({}, path()));
  const standing = await request("GET", path()).catch(() => null);
  if (!standing) return;
  const { finished, streak } = standing;
  fill(
    find(".daily-standing", counter),
    streak > 0 && h("span", { class: "badge" }, icon("flame"), tn("{n} day", "{n} days", streak)),
    finished && h("span", { class: "done", role: "img", "aria-label": t("Done") }, icon("check")),
  );
}

for (const counter of document.querySelectorAll("[data-game]")) offerDaily(counter);

/** @type {import("./history.js").Played[]} */
const history = pageData().history;
const unfinished = history.filter(({ over }) => !over).slice(0, UNFINISHED_SHOWN);
fill(find("#unfinished ul"), await Promise.all(unfinished.map(historyLine)));
find("#unfinished").hidden = unfinished.length === 0;
