/** Where the browser will not promise to keep the games, the home page says so, once. */

import { call } from "../../../shell/web/call.js";
import { find, h } from "../../../shell/web/dom.js";
import { recall, remember } from "../../../shell/web/memory.js";
import { t } from "../../../shell/web/texts.js";
import { button } from "../../../shell/web/widgets.js";
import { canInstall, install } from "./install.js";

/** Ended games that would be missed. */
const WORTH_KEEPING = 3;
const KEY = "warned";

export function warnAtHome() {
  addEventListener("screen", warn);
  warn();
}

async function warn() {
  const sign = document.querySelector(".home .sign");
  if (!sign || recall(KEY, false) || (await isSafe())) return;
  const history = await call("history", {}, { once: true }).catch(() => []);
  const ended = history.filter(({ over }) => over);
  if (ended.length < WORTH_KEEPING || !sign.isConnected || recall(KEY, false)) return;
  remember(KEY, true);
  const save = async () => (await import("../../../shell/web/pages/files.js")).saveProgress();
  const card = h(
    "section",
    { class: "card stack tight butter", id: "at-risk" },
    h("h2", {}, t("Keep your games safe")),
    h(
      "p",
      {},
      t(
        "This browser may delete your games if it runs short of space, or if you stay away a week.",
      ),
    ),
    h(
      "div",
      { class: "cluster" },
      button(t("Save to a file"), save, { icon: "download", kind: "primary" }),
      canInstall() && button(t("Install"), install),
      button(t("Close"), () => find("#at-risk").remove(), { kind: "quiet" }),
    ),
  );
  sign.after(card);
}

/** Safari keeps the games of an installed app, whatever it answers. */
const isSafe = async () =>
  ("standalone" in navigator && navigator.standalone) ||
  navigator.storage?.persisted?.().catch(() => false);
