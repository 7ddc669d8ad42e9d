import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { toast } from "../notices.js";
import { number, t } from "../texts.js";
import { onNewDay, today } from "./today.js";

/** @typedef {{place: number, name: string, score: number, mine: boolean}} Leader */

/** @param {Leader[]} leaders */
function table(leaders) {
  if (leaders.length === 0)
    return h("p", { class: "muted" }, t("Nobody is here yet. Be the first!"));
  const head = [
    h("th", {}, t("Place")),
    h("th", {}, t("Name")),
    h("th", { class: "number" }, t("Points")),
  ];
  const rows = leaders.map(({ place, name, score, mine }) =>
    h(
      "tr",
      { class: mine && "mine" },
      h("td", {}, place),
      h("td", {}, h("bdi", {}, name)),
      h("td", { class: "number" }, number(score)),
    ),
  );
  return h("table", { class: "list" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/**
 * @param {Element} card
 * @param {Parlour.Me} me
 * @param {AbortSignal} signal
 * @returns {() => void} shows the card afresh
 */
function enliven(card, { level }, signal) {
  const game = card.getAttribute("data-game") ?? "";
  const board = /** @type {HTMLSelectElement} */ (find("select", card));
  const day = /** @type {HTMLInputElement} */ (find(".day", card));
  day.value = day.max = today();
  // A daily's value is the ending that its level gives to the name.
  const isDaily = () => /^(\.|$)/.test(board.value);
  board.value = board.querySelector(`[data-level="${level}"]`)?.getAttribute("value") ?? "";
  const chosen = () =>
    isDaily() ? `daily.${game}.${day.value || today()}${board.value}` : board.value;
  const refresh = () => {
    const name = chosen();
    day.hidden = !isDaily();
    call("leaderboard", { name }).then((leaders) => {
      if (name === chosen()) fill(find(".leaders", card), table(leaders));
    });
  };
  card.addEventListener("change", refresh);
  onNewDay(() => {
    day.value = day.max = today();
    refresh();
  }, signal);
  refresh();
  return refresh;
}

export const load = () => call("me");

/**
 * @param {Parlour.Me} me
 * @param {AbortSignal} signal
 */
export function show(me, signal) {
  const cards = [...document.querySelectorAll("section[data-game]")].map((card) =>
    enliven(card, me, signal),
  );
  /** @type {HTMLInputElement} */
  const field = find("#name input");
  field.value = me.name ?? "";
  onTap("#name", async () => {
    const name = field.value.trim() || null;
    await call("rename", { name });
    toast(name ? t("Saved.") : t("You are off the leaderboards."));
    for (const refresh of cards) refresh();
  });
}
