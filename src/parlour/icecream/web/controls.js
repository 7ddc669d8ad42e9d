/** The supply of flavours, the buttons beside it, and the keys that do the same. */

import { fill, h, set, shake } from "../../shell/web/dom.js";
import { prefers } from "../../shell/web/memory.js";
import { announce, toast } from "../../shell/web/notices.js";
import { buzz, note } from "../../shell/web/sound.js";
import { t } from "../../shell/web/texts.js";
import { button, icon } from "../../shell/web/widgets.js";
import { DIGITS, FLAVOUR_NAMES, flavourOf, sayRow, scoop } from "./pieces.js";

export class Controls {
  #flavours;
  #leader;
  /** The row that can be copied. @type {string | null} */
  #previous = null;
  #tubs;
  #draft;
  #submit;
  #copy;
  #random;
  /** What was typed while a guess was on its way. @type {(() => void)[]} */
  #ahead = [];

  /**
   * @param {string[]} flavours those in play
   * @param {import("./draft.js").Draft} draft
   * @param {import("./desk.js").Leader} leader
   */
  constructor(flavours, draft, leader) {
    this.#flavours = flavours;
    this.#draft = draft;
    this.#leader = leader;
    this.hint = button(t("Hint"), leader.onHint, { icon: "hint", kind: "square" });
    this.#tubs = flavours.map((flavour, index) => {
      const [digit, name] = [DIGITS[index], FLAVOUR_NAMES[flavour]];
      const named = name !== digit;
      const looks = { class: "tub", title: name, "aria-label": named ? `${digit}: ${name}` : name };
      const key = named && h("span", { class: "key", "aria-hidden": true }, digit);
      const does = { type: "button", "data-digit": digit, onclick: () => this.put(digit) };
      return h("button", { ...looks, ...does }, scoop(flavour), key);
    });
    this.#submit = button("", () => this.submit(), { kind: "primary submit" });
    this.#copy = square(t("Copy the previous row"), "copy", () => this.copy());
    this.#random = square(t("Hide a random code"), "dice", () => leader.onRandom?.());
    const erase = set(
      square(t("Take a scoop back"), "erase", () => this.erase()),
      { "data-repeats": true },
    );
    const group = {
      // Where a second tap would move the scoop on, a double tap is one tap.
      "data-repeats": !draft.distinct,
      class: "supply wood",
      role: "group",
      "aria-label": t("Flavours"),
    };
    this.element = h(
      "div",
      { class: "controls" },
      h("div", { ...group, "data-count": flavours.length }, this.#tubs),
      h("div", { class: "tools" }, this.hint, this.#random, this.#copy, erase, this.#submit),
    );
  }

  /** @param {{hiding: boolean, previous: string | null, hints: boolean}} tools no `previous` row hides its button */
  offer({ hiding, previous, hints }) {
    this.#previous = previous;
    fill(this.#submit, icon(hiding ? "lock" : "check"), hiding ? t("Hide") : t("Check"));
    set(this.#copy, { "aria-disabled": !previous, hidden: previous === null });
    this.#random.hidden = !hiding;
    this.hint.hidden = !hints;
  }

  /** @param {import("./crosses.js").Crosses} crosses */
  showDraft(crosses) {
    this.#tubs.forEach((tub, at) => {
      const crossed = crosses.has(DIGITS[at], this.#draft.cursor);
      set(tub, { "data-crossed": crossed, "aria-description": crossed ? t("crossed out") : null });
    });
    // Not `disabled`: pressing it too early should say what is missing.
    set(this.#submit, { "aria-disabled": !this.#draft.complete });
  }

  /**
   * @param {string} digit
   * @param {number} [place]
   */
  put(digit, place) {
    if (this.#postponed(() => this.put(digit, place))) return;
    const at = this.#draft.put(digit, place);
    if (at === null) return this.#refuse(t("The row is full. Tap a scoop to change it."));
    // By place and not by flavour: a guesser within earshot must learn nothing of the code.
    note(3 + at, { bend: 1.15 });
    buzz(8);
    const flavour = FLAVOUR_NAMES[flavourOf(digit, this.#flavours)];
    announce(t("Place {place}: {flavour}", { place: at + 1, flavour }));
  }

  erase() {
    if (this.#postponed(() => this.erase())) return;
    this.#draft.erase();
    note(1, { bend: 0.8 });
    announce(t("Place {place}: empty", { place: (this.#draft.cursor ?? 0) + 1 }));
  }

  copy() {
    if (this.#postponed(() => this.copy())) return;
    if (!this.#previous) return;
    this.#draft.copy(this.#previous);
    announce(sayRow(this.#previous, this.#flavours));
  }

  submit() {
    // A double tap has typed nothing in between, and must not check the next row too.
    if (this.#ahead.length > 0 && this.#postponed(() => this.submit())) return;
    if (!this.#draft.complete) return this.#refuse(t("Fill every place first."));
    if (this.#leader.waiting?.()) return;
    this.#ahead = [];
    this.#leader.onSubmit(this.#draft.text);
  }

  /** Someone who types or points, rather than tabs, expects Enter to check the row. */
  readyToCheck() {
    this.#submit.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} click anywhere on the table; one made by a key has no `detail` */
  onClick({ target, detail }) {
    const edits = target instanceof Element && target.closest(".tub, .slot, .edits");
    if (edits && detail > 0) this.readyToCheck();
  }

  /**
   * Once a move has been judged, what was typed meanwhile goes into the next row.
   * @param {boolean} nextRow whether there is one
   */
  catchUp(nextRow) {
    for (const action of this.#ahead.splice(0)) if (nextRow) action();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, input")) return;
    const draft = this.#draft;
    // By the key's position, as the top row of a French keyboard types no digits.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const inPlay = digit && flavourOf(digit, this.#flavours);
    if (inPlay && prefers("shortcuts")) {
      this.put(digit);
      this.readyToCheck();
    } else if (event.key === "Backspace" || event.key === "Delete") this.erase();
    else if (event.key === "ArrowLeft") this.#choose((draft.cursor ?? 0) - 1);
    else if (event.key === "ArrowRight") this.#choose((draft.cursor ?? -1) + 1);
    else if (event.key === "ArrowUp") this.copy();
    else if (event.key === "Enter" && !target.closest("button, a, summary")) this.submit();
    else return;
    event.preventDefault();
  }

  /** @param {number} place */
  #choose(place) {
    this.#draft.choose(place);
    announce(document.querySelector('.slot[aria-current="true"]')?.ariaLabel ?? "");
  }

  /** @param {() => void} action */
  #postponed(action) {
    const waiting = this.#leader.waiting?.();
    if (waiting) this.#ahead.push(action);
    return waiting;
  }

  /** @param {string} reason */
  #refuse(reason) {
    toast(reason);
    const row = document.querySelector(".places:has(.slot)");
    if (row) shake(row);
  }
}

/**
 * @param {string} label
 * @param {string} picture
 * @param {() => void} action
 */
const square = (label, picture, action) =>
  button(label, action, { icon: picture, kind: "square edits" });
