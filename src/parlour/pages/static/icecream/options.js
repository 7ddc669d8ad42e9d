/** Keeps the options consistent: exactly two flavours are set aside, at the levels that do so. */

import { find } from "../shell/dom.js";

/** @param {HTMLElement} form holds `_options.html` */
export function enliven(form) {
  /** @type {HTMLFieldSetElement} */
  const aside = find(".aside", form);
  const boxes = [...aside.querySelectorAll("input")];
  let chosen = boxes.filter((box) => box.checked);

  const show = () => {
    const inPlay = Number(find('[name="level"]:checked', form).dataset.flavours);
    aside.hidden = aside.disabled = inPlay === boxes.length;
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
