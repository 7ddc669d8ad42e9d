/** Cards to print: every pupil's, one pupil's, or the teacher's key. */

import { call } from "../../../shell/web/call.js";
import { fill, find, onTap } from "../../../shell/web/dom.js";
import { reload } from "../../../shell/web/navigation.js";
import { share } from "../../../shell/web/share.js";
import { t } from "../../../shell/web/texts.js";
import { confirm } from "../../../shell/web/widgets.js";
import { byName, codeIn } from "../classwork.js";
import { cardOf } from "./card.js";

/** @param {URL} url */
export async function load(url) {
  const [code, ofTeacher] = [codeIn(url), url.searchParams.has("teacher")];
  const number = Number(url.searchParams.get("pupil")) || null;
  const cards = ofTeacher
    ? [await call("see_teacher_key", { code })]
    : await call("see_cards", { code, number });
  return { cards, ofTeacher, group: await call("see_term", { code }) };
}

/** @param {Awaited<ReturnType<typeof load>>} loaded */
export function show({ cards, ofTeacher, group }) {
  for (const part of document.querySelectorAll(`[data-of="${ofTeacher ? "pupils" : "teacher"}"]`)) {
    part.toggleAttribute("hidden", true);
  }
  fill(find("h1"), ofTeacher ? t("Teacher’s key") : t("Pupils’ cards"));
  fill(
    find("#cards"),
    cards.sort(byName).map((card) => cardOf(card, group)),
  );
  onTap("#print", () => print());
  onTap("#share", () => share(cards[0].link));
  onTap("#renew", async () => {
    const consequence = t(
      "The old key stops working, and everybody else who teaches this class is signed out.",
    );
    if (!(await confirm(t("Make a new key?"), consequence, t("New key")))) return;
    await call("renew_teacher_key", { code: group.code });
    await reload();
  });
}
