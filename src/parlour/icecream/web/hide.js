/** The page on which a code is built, and sent to a friend. It follows the start page's choices. */

import { sendUnplayed } from "../../shell/web/challenge.js";
import { fill, find, h } from "../../shell/web/dom.js";
import { recall } from "../../shell/web/memory.js";
import { t } from "../../shell/web/texts.js";
import { Desk } from "./desk.js";
import { FLAVOUR_NAMES, sayRepeats } from "./pieces.js";
import { levelName } from "./words.js";

export function show() {
  /** @type {{level?: string, doubles?: boolean, aside?: string[]}} */
  const { level = "easy", doubles = false, aside } = recall("icecream.options", {});
  const { count, ...shape } = JSON.parse(find(`#rules-${level}`).textContent ?? "");
  const flavours = Object.keys(FLAVOUR_NAMES).filter((flavour) => !aside?.includes(flavour));
  const rules = { ...shape, level, doubles, flavours: flavours.slice(0, count) };
  const options = { level, doubles, aside };
  const desk = new Desk(find("#table"), rules, {
    kind: "match",
    onSubmit: (code) => sendUnplayed("icecream", { ...options, code }),
    onRandom: () => sendUnplayed("icecream", options),
    onRow: () => {},
    onHint: () => {},
  });
  fill(desk.heading, h("p", { class: "occasion" }, h("span", {}, levelName(rules))));
  desk.draft.begin(rules.length, null);
  desk.show({ rows: [], phase: "setting", hints: false });
  const task = h("b", {}, t("Build a code on the stand for a friend to crack."));
  desk.note.show("task", [h("p", {}, task, " ", sayRepeats(rules))]);
}
