/** Making a room, or choosing the next game of one. */

import { complain, request } from "../shell/api.js";
import { find } from "../shell/dom.js";
import { recall, remember } from "../shell/memory.js";
import { readOptions } from "../shell/options.js";

/** @type {HTMLFormElement} */
const make = find("#make");
/** @type {HTMLInputElement | null} */
const name = document.querySelector("#name");
/** @type {NodeListOf<HTMLFormElement>} */
const plans = document.querySelectorAll("form[data-kind]");
let sending = false;

const chosen = () => find(`#${new FormData(make).get("plan")}`);

function showChosen() {
  for (const plan of plans) plan.hidden = plan !== chosen();
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  if (sending || !make.reportValidity()) return;
  sending = true;
  const { kind, game } = chosen().dataset;
  const plan = { kind, game, ...readOptions(chosen()) };
  try {
    const room = name
      ? await makeRoom(plan, name.value)
      : await request("PUT", `/api/rooms/${make.dataset.changing}/game`, plan);
    location.assign(`/rooms/${room.code}`);
  } catch (error) {
    sending = false;
    complain(error);
  }
}

/**
 * @param {object} plan
 * @param {string} name
 */
function makeRoom(plan, name) {
  /** @type {HTMLInputElement} */
  const watches = find('[name="watches"]');
  remember("room-name", name);
  return request("POST", "/api/rooms", { ...plan, name, plays: !watches.checked });
}

if (name) name.value ||= recall("room-name", "");
make.addEventListener("change", showChosen);
for (const form of [make, ...plans]) form.addEventListener("submit", submit);
addEventListener("pageshow", () => {
  sending = false;
  showChosen();
});
for (const plan of plans)
  (await import(`../${plan.dataset.game}/options.js`)).enliven(find(".options", plan));
