import { h } from "../../../shell/web/dom.js";
import { t, tc } from "../../../shell/web/texts.js";
import { icon } from "../../../shell/web/widgets.js";

/** One pupil's work in one homework. @param {Parlour.WeekWork} work */
export function weekCell({ done, of, helped, state }) {
  if (state === "before" || state === "not_begun") {
    const label = state === "before" ? t("not in the class yet") : tc("a task", "not begun");
    const sign = state === "before" ? "·" : icon("close");
    return h("span", { "data-week": state, role: "img", "aria-label": label, title: label }, sign);
  }
  const label = t("{done} of {all} done, {helped} of them with help", { done, all: of, helped });
  return h(
    "span",
    { "data-week": state, role: "img", "aria-label": label, title: label },
    `${done}/${of}`,
    helped > 0 && h("small", {}, icon("hint"), helped),
  );
}
