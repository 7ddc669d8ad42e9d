/** A chapter's idea, shown without words: the tempting play and its harm, and then the right one. */

import { h } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { aloudButton, button, openDialog } from "../../shell/web/widgets.js";
import { Demonstration } from "./demonstration.js";

/** @param {Parlour.Rung} rung */
export function openExample({ chapter, example: { board, slip, marks, solution } }) {
  const stage = new Demonstration();
  const run = () => {
    stage.run(
      { board, paths: slip, marks, verdict: slip.length > 0 ? "wrong" : undefined },
      { board, paths: solution, verdict: "right" },
    );
  };
  const go = button(t("Play"), () => dialog.close(), { icon: "play", kind: "primary" });
  const dialog = openDialog(
    chapter.title,
    h("div", { class: "lesson-words" }, h("p", {}, chapter.idea), aloudButton()),
    stage.element,
    h("div", { class: "cluster filling" }, button(t("Watch again"), run, { icon: "retry" }), go),
  );
  dialog.classList.add("lesson", "idea");
  go.focus();
  run();
}
