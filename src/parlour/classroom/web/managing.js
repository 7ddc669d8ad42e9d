/** Tools that the host of any kind of room has. */

import { fill, find, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { Draft } from "./draft.js";

/**
 * @param {string} code
 * @param {Parlour.MemberView} member
 * @param {(name: string) => unknown} rename
 */
export function renaming(code, { number, name }, rename) {
  const field = h("input", { class: "input", value: name, required: true, autocomplete: "off" });
  // Once the member has another name, the draft is no longer about them.
  new Draft("renaming", `${code} ${number} ${name}`).keep(field);
  return h(
    "form",
    { class: "joined", onsubmit: () => rename(field.value) },
    h("label", { class: "field" }, h("span", {}, t("Name")), field),
    h("button", { class: "button" }, t("Rename")),
  );
}

export class RemovedList {
  #shown = "";

  /** @param {(member: number) => unknown} letBack */
  constructor(letBack) {
    this.letBack = letBack;
  }

  /** @param {Parlour.MemberView[]} removed */
  show(removed) {
    if (this.#shown === JSON.stringify(removed)) return;
    this.#shown = JSON.stringify(removed);
    const buttons = removed.map(({ name, number }) =>
      button(name, () => this.letBack(number), { icon: "undo" }),
    );
    const list = fill(find("#removed"), h("b", {}, t("Let a removed player back in:")), buttons);
    list.hidden = removed.length === 0;
  }
}
