/** What has been set for a pupil, on their home page and on their class's. */

import { address, roomPath } from "../../../shell/web/addresses.js";
import { h } from "../../../shell/web/dom.js";
import { signOut } from "../../../shell/web/pages/profiles.js";
import { t } from "../../../shell/web/texts.js";
import { button, icon } from "../../../shell/web/widgets.js";
import { STATE_ICONS, titleOf } from "../classwork.js";
import { shortDay } from "../dates.js";

/**
 * @param {Parlour.SchoolClassView} view
 * @param {{all?: boolean}} [which] by default only what is open
 */
export function ownWork({ code, homework = [], races = [] }, { all = false } = {}) {
  const own = homework.filter(({ work }) => work?.state !== "before");
  const [open, closed] = [true, false].map((which) => own.filter((room) => room.open === which));
  const isDone = (/** @type {Parlour.OwnRoomView} */ { work }) => Number(work?.state === "done");
  const rooms = [
    ...races.filter((race) => race.open).slice(-1),
    ...open.sort((a, b) => isDone(a) - isDone(b)),
    ...(all ? closed.reverse() : []),
  ];
  return [
    rooms.length > 0
      ? h("ul", { class: "set-rooms plain-list" }, rooms.map(line))
      : h("p", {}, t("Nothing is set just now.")),
    h(
      "div",
      { class: "cluster filling" },
      button(t("Sign out"), signOut),
      !all && closed.length > 0 && button(t("Earlier homework"), `classes/${code}`),
    ),
  ];
}

/** A card of the homework that has come by link. @param {Parlour.HomeworkView[]} homework */
export function linkedWork(homework) {
  const lines = homework.map(({ code, status, title, last_day: day, tasks }) => {
    const done = tasks.filter(({ state }) => state === "done").length;
    const begun = tasks.some(({ goes }) => goes > 0) ? "begun" : "not_begun";
    const state = done === tasks.length ? "done" : begun;
    return line({ code, status, title, day, work: { done, of: tasks.length, helped: 0, state } });
  });
  const list = h("ul", { class: "set-rooms plain-list" }, lines);
  return h("section", { class: "card stack tight" }, h("h2", {}, t("Homework")), list);
}

/** @param {Pick<Parlour.OwnRoomView, "code" | "status" | "title" | "day" | "work">} room */
function line(room) {
  const { code, status, day, work } = room;
  const when = status === "over" ? t("Closed") : t("Last day: {day}", { day: shortDay(day) });
  const state = !work || work.state === "before" ? "not_begun" : work.state;
  return h(
    "li",
    {},
    h(
      "a",
      {
        class: `button ${status === "over" || state === "done" ? "" : "primary"}`,
        href: address(roomPath(code)),
      },
      icon(work ? STATE_ICONS[state] : "flag"),
      h("span", {}, h("bdi", {}, work ? titleOf(room) : t("Race")), work && h("small", {}, when)),
      work && h("b", {}, `${work.done}/${work.of}`),
    ),
  );
}
