/** A pupil's card, or the teacher's key, as it is printed. */

import { h } from "../../../shell/web/dom.js";
import { qrCode, spaced } from "../../../shell/web/qr.js";
import { t } from "../../../shell/web/texts.js";
import { face } from "../../../shell/web/whose-turn.js";

/**
 * @param {Parlour.Card} card
 * @param {{name: string, code: string}} group
 */
export function cardOf({ number, name, picture, code, link, qr }, group) {
  const site = link.slice(link.indexOf("//") + 2, link.lastIndexOf("/classes/"));
  /** @type {(label: string, value: string) => HTMLElement} */
  const line = (label, value) =>
    h("div", {}, h("dt", {}, label), h("dd", { translate: "no" }, value));
  return h(
    "section",
    { class: "key-card" },
    h(
      "header",
      {},
      number !== null && face(picture),
      h("h2", {}, h("bdi", {}, number === null ? t("Teacher’s key") : name)),
      h("bdi", {}, group.name),
    ),
    qrCode(qr, t("QR code of the key")),
    h(
      "dl",
      {},
      line(t("Type at"), `${site}/rooms`),
      line(t("Class code"), spaced(group.code)),
      line(t("Key"), spaced(code)),
    ),
  );
}
