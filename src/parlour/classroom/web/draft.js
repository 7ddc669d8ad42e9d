/** What has been typed or picked but not yet sent. It outlasts a reload, Back and a closed dialog. */

import { recall, remember } from "../../shell/web/memory.js";

export class Draft {
  /**
   * @param {string} name of which one draft is kept
   * @param {string} [about] such as a room's code; a draft about anything else is passed over
   */
  constructor(name, about = "") {
    this.key = `rooms.${name}`;
    this.about = about;
  }

  /** @param {string} part */
  read(part) {
    return this.#parts()[part];
  }

  /**
   * @param {string} part
   * @param {unknown} value
   */
  write(part, value) {
    remember(this.key, { about: this.about, parts: { ...this.#parts(), [part]: value } });
  }

  drop() {
    remember(this.key, null);
  }

  /** Fill in a field or a form's fields, and note each change. @param {HTMLElement} root */
  keep(root) {
    this.restore(root);
    const note = () => {
      const states = fieldsOf(root).map((field) => [nameOf(field), field[heldIn(field)]]);
      this.write(root.id, Object.fromEntries(states));
    };
    // One choice may alter another, after its `input`.
    for (const type of ["input", "change"]) root.addEventListener(type, note);
  }

  /** @param {HTMLElement} root */
  restore(root) {
    const states = this.read(root.id) ?? {};
    for (const field of fieldsOf(root)) {
      if (nameOf(field) in states) Object.assign(field, { [heldIn(field)]: states[nameOf(field)] });
    }
  }

  /** @returns {Record<string, any>} */
  #parts() {
    const { about, parts } = recall(this.key, { about: this.about, parts: {} });
    return about === this.about ? parts : {};
  }
}

/** @param {HTMLElement} root */
const fieldsOf = (root) =>
  /** @type {HTMLInputElement[]} */ (
    root.matches("input") ? [root] : [...root.querySelectorAll("input, select")]
  );

/** @param {HTMLInputElement} field */
const heldIn = ({ type }) => (type === "radio" || type === "checkbox" ? "checked" : "value");

/** @param {HTMLInputElement} field */
const nameOf = (field) =>
  `${field.name || field.id}${heldIn(field) === "checked" ? `=${field.value}` : ""}`;
