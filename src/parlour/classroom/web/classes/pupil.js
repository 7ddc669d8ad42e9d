/** One pupil, as their teacher sees them. */

import { address } from "../../../shell/web/addresses.js";
import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap, set } from "../../../shell/web/dom.js";
import { go, reload } from "../../../shell/web/navigation.js";
import { spaced } from "../../../shell/web/qr.js";
import { t } from "../../../shell/web/texts.js";
import { face } from "../../../shell/web/whose-turn.js";
import { confirm, icon } from "../../../shell/web/widgets.js";
import { byName, codeIn, titleOf } from "../classwork.js";
import { shortDay } from "../dates.js";
import { trendCard } from "./trend.js";
import { weekCell } from "./weeks.js";

const IDEA_ICONS = { mastered: "check", on_the_way: "clock", not_begun: "play" };

/** @param {URL} url */
export async function load(url) {
  const asked = { code: codeIn(url), number: Number(url.pathname.split("/").pop()) };
  const [report, group] = await Promise.all([
    call("see_pupil", asked),
    call("see_term", { code: asked.code }),
  ]);
  return { asked, report, classmates: group.pupils ?? [] };
}

/** @param {Awaited<ReturnType<typeof load>>} loaded */
export function show({ asked, report: { pupil, homework, ideas, trends }, classmates }) {
  fill(find("h1"), face(pupil.picture), h("bdi", {}, pupil.name));
  fill(find("#trends"), trends.map(trendCard)).hidden = trends.length === 0;
  fill(find("#ideas ul"), ideas.map(ideaLine));
  find("#ideas").hidden = ideas.length === 0;
  const weeks = homework.map((room, week) => {
    const about = [h("b", {}, shortDay(room.day)), h("bdi", {}, titleOf(room))];
    const href = address(`rooms/${room.code}/class`);
    return h("li", {}, h("a", { href }, weekCell(pupil.homework[week]), about));
  });
  fill(find("#weeks ul"), weeks.reverse());
  find("#weeks").hidden = weeks.length === 0;
  offerTools(
    asked,
    pupil,
    classmates.filter(({ number }) => number !== pupil.number),
  );
}

/** @param {Parlour.IdeaView} idea */
function ideaLine({ game, title, state, label, account }) {
  const logo = new URL(`../../../${game}/web/logo.svg`, import.meta.url);
  return h(
    "li",
    { "data-idea": state },
    h("img", { src: logo, alt: "", width: 32, height: 32 }),
    h("span", {}, h("b", {}, title), h("small", {}, account)),
    h("span", { class: "badge" }, icon(IDEA_ICONS[state]), label),
  );
}

/**
 * @param {{code: string, number: number}} asked
 * @param {Parlour.ClassPupil} pupil
 * @param {Parlour.ClassPupil[]} others
 */
function offerTools(asked, { name, code: key }, others) {
  const [group, card] = [
    `classes/${asked.code}`,
    `classes/${asked.code}/cards?pupil=${asked.number}`,
  ];
  /** @type {HTMLInputElement} */
  const typed = find("#rename input");
  /** @type {HTMLSelectElement} */
  const twin = find("#merge select");
  fill(find("#key"), spaced(key));
  set(find("#card"), { href: address(card) });
  typed.value = name;
  const options = others.sort(byName).map((each) => h("option", { value: each.number }, each.name));
  fill(twin, h("option", { value: "" }), options);
  find("#merge").hidden = others.length === 0;
  onTap("#rename", () => call("rename_pupil", { ...asked, name: typed.value }).then(reload));
  onTap("#renew", async () => {
    const consequence = t(
      "The old card stops working, and all devices are signed out. The work stays.",
    );
    if (!(await confirm(t("A new card for {name}?", { name }), consequence, t("New card")))) return;
    await call("renew_card", asked);
    await go(card);
  });
  onTap("#merge", async () => {
    const [into, other] = [Number(twin.value), twin.selectedOptions[0].text];
    const consequence = t(
      "{name} and {other} become one pupil called {other}, with all the work of both. Both cards go on working. This cannot be undone.",
      { name, other },
    );
    if (!(await confirm(t("Are these the same person?"), consequence, t("Merge them")))) return;
    await call("merge_pupils", { ...asked, into });
    await go(`${group}/pupils/${into}`, { replace: true });
  });
  onTap("#remove", async () => {
    const consequence = t(
      "Their card, their homework, their results and all their games go for good.",
    );
    if (!(await confirm(t("Remove {name}?", { name }), consequence, t("Remove")))) return;
    await call("remove_pupil", asked);
    await go(group, { replace: true });
  });
}
