/** The rooms that this player is in, so that there is always a way back. */

import { call } from "../../shell/web/call.js";
import { fill, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";

/**
 * @param {HTMLElement} card stays hidden if there are none
 * @param {number} [most]
 */
export async function listMyRooms(card, most = Infinity) {
  /** @type {Parlour.Membership[]} */
  const rooms = await call("my_rooms");
  const links = rooms.slice(0, most).map(({ code, kind, title, hosting }) => {
    const labels = {
      race: t("Race {code}", { code }),
      match: t("Match {code}", { code }),
      homework: t("Homework {code}", { code }),
    };
    return button(title || labels[kind], `rooms/${code}`, { icon: hosting ? "flag" : "people" });
  });
  fill(card, h("h2", {}, t("Your rooms")), h("div", { class: "cluster filling" }, links));
  card.hidden = rooms.length === 0;
}
