/** The row being built. A guess in the making survives a reload; a code is never stored. */

import { shelf } from "./shelf.js";

const kept = shelf("icecream.drafts");

export class Draft {
  /** A digit for each place, or "" where it is empty. @type {string[]} */
  places = [];
  /** The place that the next flavour goes to; null when the row is full and none is chosen. */
  cursor = /** @type {number | null} */ (0);
  /** @type {string | null} */
  #keptAs = null;
  #spoilt = false;
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {boolean} distinct in a distinct row, a flavour that is put again moves
   */
  constructor(onChange, distinct) {
    this.distinct = distinct;
    this.#onChange = onChange;
  }

  get complete() {
    return !this.places.includes("");
  }

  get empty() {
    return this.places.every((digit) => digit === "");
  }

  get text() {
    return this.places.join("");
  }

  /**
   * Begin a row, without telling the listener.
   * @param {number} length
   * @param {string | null} keptAs the name under which it is stored, if it may be
   */
  begin(length, keptAs) {
    this.places = kept.take(keptAs, length);
    this.#keptAs = keptAs;
    this.cursor = this.#nextEmpty(0);
  }

  /** The row has been played, so it need not crowd out the drafts of other games. */
  forget() {
    kept.put(this.#keptAs, []);
  }

  /**
   * @param {string} digit
   * @param {number | null} [place]
   * @returns {number | null} where it went, if there was room
   */
  put(digit, place = this.cursor) {
    if (place === null && this.#spoilt) {
      this.places.fill("");
      return this.put(digit, 0);
    }
    if (place === null) return null;
    if (this.distinct) this.places = this.places.map((other) => (other === digit ? "" : other));
    this.places[place] = digit;
    this.#changed(this.#nextEmpty(place));
    return place;
  }

  /** @param {number} place */
  takeOut(place) {
    this.places[place] = "";
    this.#changed(place);
  }

  /** As Backspace does: the chosen token, or else the one before the cursor. */
  erase() {
    const upTo = this.cursor ?? this.places.length;
    const before = this.places.findLastIndex((digit, place) => digit && place <= upTo);
    const place = before >= 0 ? before : this.places.findLastIndex(Boolean);
    if (place >= 0) this.takeOut(place);
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  swap(a, b) {
    [this.places[a], this.places[b]] = [this.places[b], this.places[a]];
    this.#changed(this.#nextEmpty(0));
  }

  /** @param {number} place */
  choose(place) {
    this.#changed((place + this.places.length) % this.places.length);
  }

  /** @param {Iterable<string>} row */
  copy(row) {
    this.places = [...row];
    this.#changed(this.#nextEmpty(0));
  }

  /** The row is known to be wrong. It stays to be looked at, but a new flavour starts it afresh. */
  spoil() {
    this.#spoilt = true;
  }

  /** @param {number} from */
  #nextEmpty(from) {
    const place = this.places.indexOf("", from);
    const found = place >= 0 ? place : this.places.indexOf("");
    return found >= 0 ? found : null;
  }

  /** @param {number | null} cursor */
  #changed(cursor) {
    this.cursor = cursor;
    this.#spoilt = false;
    kept.put(this.#keptAs, this.places);
    this.#onChange();
  }
}
