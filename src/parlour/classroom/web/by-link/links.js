/** A link of homework or of a hand-in, to scan or to send. */

import { link, SERVED } from "../../../shell/web/addresses.js";
import { call } from "../../../shell/web/call.js";
import { fill, h } from "../../../shell/web/dom.js";
import { complain } from "../../../shell/web/problem.js";
import { qrCode } from "../../../shell/web/qr.js";
import { share } from "../../../shell/web/share.js";
import { t } from "../../../shell/web/texts.js";
import { button, openDialog } from "../../../shell/web/widgets.js";
import { titleOf } from "../classwork.js";

/** @param {string} made by an operation */
export const whole = (made) => (SERVED ? made : link(made));

/**
 * It is drawn later, as a long one takes a moment.
 * @param {string} address
 * @param {string} label
 */
export function qrOf(address, label) {
  const frame = h("div", { class: "link-qr" });
  /** @param {Parlour.QrCode | null} code */
  const draw = (code) => (code ? fill(frame, qrCode(code, label)) : frame.remove());
  call("draw_link", { link: address }).then(draw, complain);
  return frame;
}

/** @param {Parlour.HomeworkView} homework */
export async function handIn(homework) {
  const links = (await call("hand_in", { code: homework.code })).map(whole);
  const words = `${homework.you?.name}: ${titleOf(homework)}`;
  const send = () => share([words, ...links].join("\n"));
  openDialog(
    t("Hand in"),
    h("p", {}, t("Send this to your teacher, or let them scan it. If you do more, hand in again.")),
    button(t("Share the link"), send, { icon: "share", kind: "primary" }),
    links.flatMap((each, n) => {
      const label = t("Part {number} of {all}", { number: n + 1, all: links.length });
      return [links.length > 1 && h("h3", {}, label), qrOf(each, t("QR code of the hand-in"))];
    }),
  );
}
