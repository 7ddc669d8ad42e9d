/** The companion for the wooden game: its set-up, and the way from one code to the next. */

import { fill, find, h, onTap } from "../../shell/dom.js";
import { recall, remember } from "../../shell/memory.js";
import { readOptions, writeOptions } from "../../shell/options.js";
import { t } from "../../shell/texts.js";
import { confirm } from "../../shell/widgets.js";
import { enliven } from "../options.js";
import { FLAVOUR_NAMES } from "../pieces.js";
import { showScreen } from "./desk.js";
import { Follower } from "./follower.js";
import { newCard, saveCard, savedCard } from "./scorecard.js";

const CHOICES = "icecream.companion.choices";

export function show() {
  const form = find("#set-up");
  const names = find("#names");
  /** @type {Follower | undefined} */
  let follower;

  /** @param {import("./scorecard.js").Scorecard | null} card null for the set-up */
  function follow(card) {
    follower?.remove();
    find("#to-menu").hidden = !card;
    find("#to-game").hidden = Boolean(card);
    showScreen(card ? "table" : "menu");
    if (card) {
      follower = new Follower(find("#table"), card, (next) => {
        saveCard(next);
        follow(next);
      });
    } else {
      find("#under-way").hidden = !savedCard();
      if (follower) find("#menu").focus({ preventScroll: true });
    }
  }

  const typedNames = () => [...names.querySelectorAll("input")].map(({ value }) => value.trim());

  /** @param {string[]} known */
  function showPlayers(known) {
    const { inHead, seats } = readOptions(form);
    const fields = Array.from({ length: seats }, (_, seat) => {
      const label = t("Player {number}", { number: seat + 1 });
      const looks = { class: "input", "aria-label": label, placeholder: label };
      return h("input", { ...looks, value: known[seat], maxlength: 32, autocomplete: "off" });
    });
    fill(names, fields);
    find("#at-the-table").hidden = inHead;
  }

  const kept = recall(CHOICES, { options: {}, names: [] });
  writeOptions(form, kept.options);
  enliven(form);
  showPlayers(kept.names);
  form.addEventListener("change", ({ target }) => {
    if (!names.contains(/** @type {Node} */ (target))) showPlayers(typedNames());
  });

  onTap(form, async () => {
    const old = savedCard();
    if (old && !old.inHead && old.rows.length + old.points.length > 0) {
      const loss = t("The rows and scores of the game under way will be lost.");
      if (!(await confirm(t("Start a new game?"), loss, t("New game")))) return;
    }
    const options = readOptions(form);
    remember(CHOICES, { options, names: typedNames() });
    const { level, doubles, aside = [], inHead, rounds } = options;
    const board = JSON.parse(find(`#rules-${level}`).textContent ?? "");
    const flavours = Object.keys(FLAVOUR_NAMES).filter((flavour) => !aside.includes(flavour));
    const rules = { level, doubles, flavours, ...board };
    const players = inHead ? [null] : typedNames().map((name) => name || null);
    follow(newCard({ rules, inHead, names: players, rounds: inHead ? 1 : rounds }));
  });

  find("#to-menu").addEventListener("click", () => follow(null));
  find("#resume").addEventListener("click", () => follow(savedCard()));
  find("#give-up").addEventListener("click", () => {
    const card = savedCard();
    follow(card && { ...card, entry: null, givenUp: true });
  });

  follow(savedCard());
}
