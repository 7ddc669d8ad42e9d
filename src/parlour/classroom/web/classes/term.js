/** The term at a glance, and the teacher's tools for the class. */

import { address, isByLink, roomPath } from "../../../shell/web/addresses.js";
import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { go } from "../../../shell/web/navigation.js";
import { toast } from "../../../shell/web/notices.js";
import { dayOf } from "../../../shell/web/pages/today.js";
import { share } from "../../../shell/web/share.js";
import { t, tn } from "../../../shell/web/texts.js";
import { button, confirm } from "../../../shell/web/widgets.js";
import { HandIns } from "../by-link/hand-ins.js";
import { byName, classPath, keepFresh, lead, offerFile, pupilPath, titleOf } from "../classwork.js";
import { shortDay } from "../dates.js";
import { Draft } from "../draft.js";
import { Names } from "./names.js";
import { weekCell } from "./weeks.js";

/** Milliseconds. */
const REFRESH = 10_000;
const RACES_SHOWN = 12;

/**
 * @param {Parlour.SchoolClassView} first
 * @param {AbortSignal} signal
 */
export function showTerm(first, signal) {
  const { code } = first;
  /** @type {HTMLInputElement[]} */
  const [open, name] = [find('[name="open"]'), find("#rename input")];
  const refresh = async () => {
    const latest = await call("see_term", { code }, { once: true });
    await (latest.role === "teacher" ? update(latest) : go(classPath(code)));
  };
  const handIns = isByLink(code) ? new HandIns(refresh) : null;
  let view = first;
  let shown = "";

  /** @param {Parlour.SchoolClassView} latest */
  function update(latest) {
    view = latest;
    handIns?.show(latest);
    open.checked = latest.open;
    name.defaultValue = latest.name;
    if (shown !== JSON.stringify(latest)) draw(latest);
    shown = JSON.stringify(latest);
  }

  const draft = new Draft("pupils", code);
  const names = new Names(draft, () => view.pupils?.map((pupil) => pupil.name) ?? []);
  onTap("#add-pupils form", async () => {
    const pupils = await names.confirmed();
    if (!pupils?.length) return;
    await call("add_pupils", { code, pupils });
    draft.drop();
    await go(classPath(code));
    if (handIns) return;
    toast(
      tn(
        "{n} pupil was added. Print their card.",
        "{n} pupils were added. Print their cards.",
        pupils.length,
      ),
    );
  });
  open.onchange = () =>
    call("edit_class", { code, open: open.checked })
      .then(update)
      .finally(() => update(view));
  onTap("#rename", async () => update(await call("edit_class", { code, name: name.value })));
  lead("#set", classPath(code, "homework"));
  offerFile("#xlsx", `parlour-${first.name}-${dayOf(new Date())}.xlsx`, () =>
    call("term_xlsx", { code }),
  );
  if (handIns) onTap("#save", save);
  else offerKeys(first);
  onTap("#delete", async () => {
    const pupils = tn("{n} pupil", "{n} pupils", view.pupils?.length ?? 0);
    const consequence = handIns
      ? t("These go for good: {pupils}, all homework, and all that was handed in.", { pupils })
      : t(
          "These go for good, for every teacher and pupil: {pupils}, with their cards and all their games, and all homework and races.",
          { pupils },
        );
    const question = t("Delete {name}?", { name: view.name });
    if (!(await confirm(question, consequence, t("Delete")))) return;
    await call("delete_class", { code });
    await go("./");
  });
  keepFresh(code, REFRESH, refresh, signal);
  update(first);
}

const save = async () => (await import("../../../shell/web/pages/files.js")).saveProgress();

/** @param {Parlour.SchoolClassView} view of a class on a server */
function offerKeys({ code, link }) {
  onTap("#share", () => share(link ?? ""));
  onTap("#leave", async () => {
    const consequence = t("The class stays. To come back you need the teacher’s key.");
    if (!(await confirm(t("Sign out of this class?"), consequence, t("Sign out")))) return;
    await call("leave_class", { code });
    await go("./");
  });
}

/** @param {Parlour.SchoolClassView} view */
function draw(view) {
  const { code, name, homework = [], races = [] } = view;
  const pupils = [...(view.pupils ?? [])].sort(byName);
  const isNew = homework.length + races.length === 0;
  fill(find("#title"), name);
  fill(find("#set span"), homework.length > 0 ? t("Set next week’s") : t("Set homework"));
  document.querySelector("#begin")?.toggleAttribute("hidden", !isNew);
  for (const each of document.querySelectorAll(".later")) each.toggleAttribute("hidden", isNew);
  find("#legend").hidden = homework.length === 0;
  fill(find("#pupils"), tn("{n} pupil", "{n} pupils", pupils.length));
  fill(find("#grid"), grid(code, homework, pupils)).hidden = pupils.length === 0;
  const open = homework.flatMap((room, week) =>
    room.status === "over" ? [] : openHomework(room, pupils, week),
  );
  fill(find("#open-now"), open.reverse()).hidden = open.length === 0;
  const links = races.map(({ code, day }) =>
    button(shortDay(day), `rooms/${code}`, { icon: "flag" }),
  );
  const [latest, earlier] = [links.splice(-RACES_SHOWN).reverse(), links.reverse()];
  fill(
    find("#races"),
    h("h2", {}, t("Races")),
    h("div", { class: "cluster" }, latest),
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("Earlier races")),
        h("div", { class: "cluster" }, earlier),
      ),
  ).hidden = races.length === 0;
}

/**
 * @param {Parlour.SetRoomView} room
 * @param {Parlour.ClassPupil[]} pupils
 * @param {number} week
 */
function openHomework(room, pupils, week) {
  const whose = (/** @type {string} */ state) =>
    pupils.filter(({ homework }) => homework[week].state === state);
  const idle = whose("not_begun").map(({ name }) => h("bdi", { class: "badge" }, name));
  const finished = t("Finished: {finished} of {all}", {
    finished: whose("done").length,
    all: pupils.length,
  });
  return h(
    "section",
    { class: "card stack tight sky" },
    h(
      "div",
      { class: "cluster spread" },
      h("h2", {}, h("bdi", {}, titleOf(room))),
      button(t("Task by task"), roomPath(room.code, "class"), { icon: "chart" }),
    ),
    h("p", {}, t("Last day: {day}", { day: shortDay(room.day) }), " · ", finished),
    idle.length > 0 &&
      h(
        "p",
        { class: "cluster" },
        h("b", {}, isByLink(room.code) ? t("Not handed in:") : t("Not begun:")),
        idle,
      ),
  );
}

/**
 * @param {string} code
 * @param {Parlour.SetRoomView[]} homework
 * @param {Parlour.ClassPupil[]} pupils
 */
function grid(code, homework, pupils) {
  const headings = homework.map(({ code, day, title }) => {
    const href = address(roomPath(code, "class"));
    return h("th", { scope: "col" }, h("a", { href }, shortDay(day)), h("small", {}, title));
  });
  const rows = pupils.map(({ number, name, homework }) => {
    const href = address(pupilPath(code, number));
    const cells = homework.map((work) => h("td", {}, weekCell(work)));
    const heading = h("th", { scope: "row" }, h("a", { href }, h("bdi", {}, name)));
    return h("tr", {}, heading, cells.reverse());
  });
  const head = h("tr", {}, h("th", { scope: "col" }, t("Name")), headings.reverse());
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}
