/** The companion for the wooden game: its set-up, and the way from one code to the next. */

import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { recall, remember } from "../../../shell/web/memory.js";
import { toast } from "../../../shell/web/notices.js";
import { readOptions, writeOptions } from "../../../shell/web/options.js";
import { t } from "../../../shell/web/texts.js";
import { confirm } from "../../../shell/web/widgets.js";
import { enliven } from "../options.js";
import { refuseNamesakes } from "../players.js";
import { Follower } from "./follower.js";
import { newCard, SavedCard } from "./scorecard.js";
import { askTerms, showScreen } from "./screens.js";

/** @typedef {import("./scorecard.js").Scorecard} Scorecard */

const CHOICES = "icecream.companion.choices";

class Companion {
  saved = new SavedCard();
  /** @type {Follower | undefined} */
  #follower;

  /** @param {Scorecard | null} saved null for the set-up */
  follow(saved) {
    const [before, card] = [this.#follower, saved?.putAway ? null : saved];
    before?.remove();
    find("#to-menu").hidden = !card;
    find("#to-game").hidden = Boolean(card);
    showScreen(card ? "table" : "menu");
    if (card) {
      this.#follower = new Follower(find("#table"), card, this);
    } else {
      this.#offerSaved();
      if (before) find("#menu").focus({ preventScroll: true });
    }
  }

  #offerSaved() {
    const card = this.saved.read();
    find("#under-way").hidden = !card || Boolean(card.putAway);
    find("#last-game").hidden = !card?.putAway;
  }

  /** @param {(card: Scorecard) => Partial<Scorecard>} change */
  resume(change) {
    const card = this.saved.read();
    this.follow(card && { ...card, ...change(card) });
  }

  /** @param {Scorecard} card */
  save(card) {
    if (this.saved.write(card)) return true;
    toast(t("The game had moved on, so your last move was not played."));
    this.follow(this.saved.read());
    return false;
  }

  /** @param {Scorecard} card */
  next(card) {
    if (this.save(card)) this.follow(card);
  }

  /** With what another tab has done. */
  catchUp() {
    if (!this.saved.changed) return;
    if (find("#table").hidden) this.#offerSaved();
    else this.follow(this.saved.read());
  }

  async start() {
    const old = this.saved.read();
    if (old && !old.putAway && old.rows.length + old.points.length > 0) {
      const loss = t("The rows and scores of the game under way will be lost.");
      if (!(await confirm(t("Start a new game?"), loss, t("New game")))) return;
    }
    const options = readOptions(find("#set-up"));
    const [{ inHead, rounds }, rules] = [options, await askTerms(options)];
    const names = inHead ? [null] : typedNames().map((name) => name || null);
    this.next(newCard({ rules, inHead, names, rounds: inHead ? 1 : rounds }));
  }
}

const nameFields = () => [...find("#names").querySelectorAll("input")];
const typedNames = () => nameFields().map((field) => field.value.trim());

/** @param {string[]} known */
function showPlayers(known) {
  const { inHead, seats } = readOptions(find("#set-up"));
  const fields = Array.from({ length: inHead ? 0 : seats }, (_, seat) => {
    const label = t("Player {number}", { number: seat + 1 });
    const looks = { class: "input", "aria-label": label, placeholder: label };
    return h("input", { ...looks, value: known[seat], maxlength: 32, autocomplete: "off" });
  });
  fill(find("#names"), fields);
  refuseNamesakes(fields);
  find("#at-the-table").hidden = inHead;
}

/**
 * @param {unknown} _
 * @param {AbortSignal} signal
 */
export function show(_, signal) {
  const [form, companion] = [find("#set-up"), new Companion()];
  const kept = recall(CHOICES, { options: {}, names: /** @type {string[]} */ ([]) });
  writeOptions(form, kept.options);
  enliven(form);
  showPlayers(kept.names);
  find("#names").addEventListener("input", () => {
    // The names of seats that were taken away stay, in case they come back.
    Object.assign(kept.names, typedNames());
    refuseNamesakes(nameFields());
    remember(CHOICES, kept);
  });
  form.addEventListener("change", ({ target }) => {
    if (!find("#names").contains(/** @type {Node} */ (target))) showPlayers(kept.names);
    remember(CHOICES, Object.assign(kept, { options: readOptions(form) }));
  });

  onTap(form, () => companion.start());
  onTap("#to-menu", () => companion.follow(null));
  onTap("#resume", () => companion.follow(companion.saved.read()));
  onTap("#last-game", () => companion.resume(() => ({ putAway: false })));
  addEventListener("storage", () => companion.catchUp(), { signal });
  companion.follow(companion.saved.read());
}
