/** One pupil, as their teacher sees them. */

import { address, isByLink, roomPath } from "../../../shell/web/addresses.js";
import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { go, reload } from "../../../shell/web/navigation.js";
import { spaced } from "../../../shell/web/qr.js";
import { t } from "../../../shell/web/texts.js";
import { face } from "../../../shell/web/whose-turn.js";
import { button, confirm, icon } from "../../../shell/web/widgets.js";
import { byName, classPath, codeIn, lead, pupilPath, titleOf } from "../classwork.js";
import { shortDay } from "../dates.js";
import { trendCard } from "./trend.js";
import { weekCell } from "./weeks.js";

const IDEA_ICONS = { mastered: "check", on_the_way: "clock", not_begun: "play" };

/** @param {URL} url */
export async function load(url) {
  const number = Number(url.searchParams.get("number") ?? url.pathname.split("/").pop());
  const asked = { code: codeIn(url), number };
  const [report, group] = await Promise.all([
    call("see_pupil", asked),
    call("see_term", { code: asked.code }),
  ]);
  return { asked, report, classmates: group.pupils ?? [], senders: group.senders ?? [] };
}

/** @param {Awaited<ReturnType<typeof load>>} loaded */
export function show({ asked, report: { pupil, homework, ideas, trends }, classmates, senders }) {
  lead("#up", classPath(asked.code));
  fill(find("main h1"), face(pupil.picture), h("bdi", {}, pupil.name));
  fill(find("#trends"), trends.map(trendCard)).hidden = trends.length === 0;
  fill(find("#ideas ul"), ideas.map(ideaLine));
  find("#ideas").hidden = ideas.length === 0;
  const weeks = homework.map((room, week) => {
    const about = [h("b", {}, shortDay(room.day)), h("bdi", {}, titleOf(room))];
    const href = address(roomPath(room.code, "class"));
    return h("li", {}, h("a", { href }, weekCell(pupil.homework[week]), about));
  });
  fill(find("#weeks ul"), weeks.reverse());
  find("#weeks").hidden = weeks.length === 0;
  if (isByLink(asked.code)) listSenders(asked, senders);
  else offerCard(asked, pupil);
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
 */
function offerCard(asked, { name, code: key }) {
  const card = classPath(asked.code, `cards?pupil=${asked.number}`);
  fill(find("#key"), spaced(key));
  lead("#card", card);
  onTap("#renew", async () => {
    const consequence = t(
      "The old card stops working, and all devices are signed out. The work stays.",
    );
    if (!(await confirm(t("A new card for {name}?", { name }), consequence, t("New card")))) return;
    await call("renew_card", asked);
    await go(card);
  });
}

/**
 * So that a wrong match can be taken back.
 * @param {{code: string, number: number}} asked
 * @param {Parlour.SenderView[]} senders
 */
function listSenders({ code, number }, senders) {
  const lines = senders
    .filter(({ pupil }) => pupil === number)
    .map(({ sender, name }) => {
      const part = () => call("match_sender", { code, sender }).then(() => go(classPath(code)));
      const words = h("span", {}, t("Handed in as “{name}”", { name }));
      return h("li", { class: "cluster spread" }, words, button(t("Not this pupil"), part));
    });
  fill(find("#senders"), lines).hidden = lines.length === 0;
}

/**
 * @param {{code: string, number: number}} asked
 * @param {Parlour.ClassPupil} pupil
 * @param {Parlour.ClassPupil[]} others
 */
function offerTools(asked, { name }, others) {
  const hasCard = !isByLink(asked.code);
  /** @type {HTMLInputElement} */
  const typed = find("#rename input");
  /** @type {HTMLSelectElement} */
  const twin = find("#merge select");
  typed.value = name;
  const options = others.sort(byName).map((each) => h("option", { value: each.number }, each.name));
  fill(twin, h("option", { value: "" }), options);
  find("#merge").hidden = others.length === 0;
  onTap("#rename", () => call("rename_pupil", { ...asked, name: typed.value }).then(reload));
  onTap("#merge", async () => {
    const [into, other] = [Number(twin.value), twin.selectedOptions[0].text];
    const both = t(
      "{name} and {other} become one pupil called {other}, with all the work of both.",
      { name, other },
    );
    const consequence = hasCard
      ? `${both} ${t("Both cards go on working. This cannot be undone.")}`
      : both;
    if (!(await confirm(t("Are these the same person?"), consequence, t("Merge them")))) return;
    await call("merge_pupils", { ...asked, into });
    await go(pupilPath(asked.code, into), { replace: true });
  });
  onTap("#remove", async () => {
    const consequence = hasCard
      ? t("Their card, their homework, their results and all their games go for good.")
      : t("All that they have handed in goes too.");
    if (!(await confirm(t("Remove {name}?", { name }), consequence, t("Remove")))) return;
    await call("remove_pupil", asked);
    await go(classPath(asked.code), { replace: true });
  });
}
