/** The classes and rooms that this player is in, so that there is always a way back. */

import { SERVED } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { classPath } from "./classwork.js";

/** Those of a server, and those by link, with the homework that has come by link. */
export async function myClasses() {
  const [served, linked] = await Promise.all([
    SERVED ? call("my_classes") : [],
    call("see_by_link"),
  ]);
  const taught = linked.classes.map((each) => ({ ...each, open: false, role: "teacher" }));
  const classes = /** @type {Parlour.SchoolClassView[]} */ ([...served, ...taught]);
  return { classes, homework: linked.homework };
}

/**
 * @param {HTMLElement} card stays hidden if there are none
 * @param {number} [most] rooms
 * @param {Parlour.SchoolClassView[]} [known] the player's classes, if they have been asked for
 */
export async function listMyRooms(card, most = Infinity, known) {
  const [classes, all] = await Promise.all([
    known ?? myClasses().then(({ classes }) => classes),
    SERVED ? call("my_rooms") : [],
  ]);
  const rooms = all.filter(({ class_code }) => !class_code).slice(0, most);
  const links = rooms.map(({ code, kind, title, hosting }) => {
    const labels = {
      race: t("Race {code}", { code }),
      match: t("Match {code}", { code }),
      homework: t("Homework {code}", { code }),
    };
    return button(title || labels[kind], `rooms/${code}`, { icon: hosting ? "flag" : "people" });
  });
  const groups = classes.map(({ name, code }) =>
    button(name, classPath(code), { icon: "calendar" }),
  );
  /** @type {(title: string, buttons: Element[]) => Element[]} */
  const list = (title, buttons) =>
    buttons.length > 0 ? [h("h2", {}, title), h("div", { class: "cluster filling" }, buttons)] : [];
  fill(card, list(t("Your classes"), groups), list(t("Your rooms"), links));
  card.hidden = rooms.length + classes.length === 0;
}
