import { find, onTap } from "../../../shell/web/dom.js";

/**
 * A plan's button prints that plan. The browser's own command prints all three.
 * @param {unknown} _data
 * @param {AbortSignal} signal
 */
export function show(_data, signal) {
  const plans = [...document.querySelectorAll(".lesson-plan")];
  /** @param {Element} [only] */
  const choose = (only) => {
    for (const plan of plans) plan.classList.toggle("left-out", Boolean(only) && plan !== only);
  };
  for (const plan of plans) {
    onTap(find("[data-prints]", plan), () => {
      choose(plan);
      print();
    });
  }
  addEventListener("afterprint", () => choose(), { signal });
}
