/** Keeps the options consistent: each is offered only at the levels that it goes with. */

import { find } from "../../shell/web/dom.js";

/**
 * A field that is not offered is not read either.
 * @param {Element | null} field
 * @param {boolean} offered
 */
export function offer(field, offered) {
  field?.toggleAttribute("disabled", !offered);
  field?.closest("label, fieldset")?.toggleAttribute("hidden", !offered);
}

/** @param {HTMLElement} form holds `_options.html` */
export function enliven(form) {
  const aside = find(".aside", form);
  const boxes = [...aside.querySelectorAll("input")];
  let chosen = boxes.filter((box) => box.checked);

  const show = () => {
    const level = find('[name="level"]:checked', form);
    offer(aside, level.dataset.aside === "2");
    offer(find('[name="doubles"]', form), "doubles" in level.dataset);
    offer(form.querySelector(".own-rules"), level.closest(".own") !== null);
    form.querySelector(".more-levels:has(input:checked)")?.setAttribute("open", "");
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
