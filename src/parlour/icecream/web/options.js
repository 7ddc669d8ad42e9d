/** Keeps the options consistent: two flavours are set aside, and doubles offered, where they may be. */

import { find } from "../../shell/web/dom.js";

/** @param {HTMLElement} form holds `_options.html` */
export function enliven(form) {
  /** @type {HTMLFieldSetElement} */
  const aside = find(".aside", form);
  /** @type {HTMLInputElement} */
  const doubles = find('[name="doubles"]', form);
  const boxes = [...aside.querySelectorAll("input")];
  let chosen = boxes.filter((box) => box.checked);

  const show = () => {
    const level = find('[name="level"]:checked', form);
    aside.hidden = aside.disabled = Number(level.dataset.flavours) !== boxes.length - 2;
    doubles.disabled = level.closest(".junior") !== null;
    doubles.closest("label")?.toggleAttribute("hidden", doubles.disabled);
    for (const box of boxes) box.checked = chosen.includes(box);
  };
  form.addEventListener("change", ({ target }) => {
    const box = boxes.find((candidate) => candidate === target);
    // The flavour set aside longest ago comes back into play.
    if (box) chosen = [...chosen.filter((other) => other !== box), box].slice(-2);
    show();
  });
  show();
}
