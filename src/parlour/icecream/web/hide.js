/** The page on which a code is built, and sent to a friend. It follows the start page's choices. */

import { sendUnplayed } from "../../shell/web/challenge.js";
import { fill, find, h } from "../../shell/web/dom.js";
import { recall } from "../../shell/web/memory.js";
import { t } from "../../shell/web/texts.js";
import { askTerms } from "./coach/screens.js";
import { Desk } from "./desk.js";
import { sameRules, sayRepeats } from "./pieces.js";

export const load = () => askTerms(recall("icecream.options", {}));

/** @param {Parlour.TermsView} rules */
export function show(rules) {
  const options = { ...sameRules(rules), aside: rules.aside };
  const desk = new Desk(find("#table"), rules, {
    kind: "match",
    onSubmit: (code) => sendUnplayed("icecream", { ...options, code }),
    onRandom: () => sendUnplayed("icecream", options),
    onRow: () => {},
    onHint: () => {},
  });
  fill(desk.heading, h("p", { class: "occasion" }, h("span", {}, rules.title)));
  desk.draft.begin(rules.length, null);
  desk.show({ rows: [], phase: "setting", hints: false });
  const task = h("b", {}, t("Build a code on the stand for a friend to crack."));
  desk.note.show("task", [h("p", {}, task, " ", sayRepeats(rules))]);
}
