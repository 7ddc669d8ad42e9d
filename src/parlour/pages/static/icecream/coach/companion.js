/** The companion for the wooden game: its set-up, and the way from one code to the next. */

import { fill, find, h, onTap } from "../../shell/dom.js";
import { recall, remember } from "../../shell/memory.js";
import { toast } from "../../shell/notices.js";
import { readOptions, writeOptions } from "../../shell/options.js";
import { t } from "../../shell/texts.js";
import { confirm } from "../../shell/widgets.js";
import { enliven } from "../options.js";
import { FLAVOUR_NAMES } from "../pieces.js";
import { Follower } from "./follower.js";
import { newCard, SavedCard } from "./scorecard.js";
import { showScreen } from "./screens.js";

/** @typedef {import("./scorecard.js").Scorecard} Scorecard */

const CHOICES = "icecream.companion.choices";

class Companion {
  saved = new SavedCard();
  /** @type {Follower | undefined} */
  #follower;

  /** @param {Scorecard | null} card null for the set-up */
  follow(card) {
    const before = this.#follower;
    before?.remove();
    find("#to-menu").hidden = !card;
    find("#to-game").hidden = Boolean(card);
    showScreen(card ? "table" : "menu");
    if (card) {
      this.#follower = new Follower(find("#table"), card, this);
    } else {
      find("#under-way").hidden = !this.saved.read();
      if (before) find("#menu").focus({ preventScroll: true });
    }
  }

  /** @param {Scorecard | null} card */
  save(card) {
    if (this.saved.write(card)) return true;
    toast(t("The game had moved on, so your last move was not played."));
    this.follow(this.saved.read());
    return false;
  }

  /** @param {Scorecard | null} card */
  next(card) {
    if (this.save(card)) this.follow(card);
  }

  /** With what another tab has done. */
  catchUp() {
    if (!this.saved.changed) return;
    if (find("#table").hidden) find("#under-way").hidden = !this.saved.read();
    else this.follow(this.saved.read());
  }

  async start() {
    const old = this.saved.read();
    if (old && !old.inHead && old.rows.length + old.points.length > 0) {
      const loss = t("The rows and scores of the game under way will be lost.");
      if (!(await confirm(t("Start a new game?"), loss, t("New game")))) return;
    }
    const options = readOptions(find("#set-up"));
    remember(CHOICES, { options, names: typedNames() });
    const { level, doubles = false, aside = [], inHead, rounds } = options;
    const { count, ...board } = JSON.parse(find(`#rules-${level}`).textContent ?? "");
    const kept = Object.keys(FLAVOUR_NAMES).filter((flavour) => !aside.includes(flavour));
    const rules = { level, doubles, flavours: kept.slice(0, count), ...board };
    const names = inHead ? [null] : typedNames().map((name) => name || null);
    this.next(newCard({ rules, inHead, names, rounds: inHead ? 1 : rounds }));
  }
}

const typedNames = () => [...find("#names").querySelectorAll("input")].map((i) => i.value.trim());

/** @param {string[]} known */
function showPlayers(known) {
  const { inHead, seats } = readOptions(find("#set-up"));
  const fields = Array.from({ length: seats }, (_, seat) => {
    const label = t("Player {number}", { number: seat + 1 });
    const looks = { class: "input", "aria-label": label, placeholder: label };
    return h("input", { ...looks, value: known[seat], maxlength: 32, autocomplete: "off" });
  });
  fill(find("#names"), fields);
  find("#at-the-table").hidden = inHead;
}

/**
 * @param {unknown} _
 * @param {AbortSignal} signal
 */
export function show(_, signal) {
  const [form, companion] = [find("#set-up"), new Companion()];
  const kept = recall(CHOICES, { options: {}, names: [] });
  writeOptions(form, kept.options);
  enliven(form);
  showPlayers(kept.names);
  form.addEventListener("change", ({ target }) => {
    if (!find("#names").contains(/** @type {Node} */ (target))) showPlayers(typedNames());
  });

  onTap(form, () => companion.start());
  onTap("#to-menu", () => companion.follow(null));
  onTap("#resume", () => companion.follow(companion.saved.read()));
  onTap("#give-up", () => {
    const card = companion.saved.read();
    companion.follow(card && { ...card, givenUp: true });
  });
  addEventListener("storage", () => companion.catchUp(), { signal });
  companion.follow(companion.saved.read());
}
