/** A finished game, move by move, on its own table. */

import { complain, insist } from "../shell/api.js";
import { find, pageData, set } from "../shell/dom.js";
import { Session } from "../shell/session.js";

const MILLISECONDS_A_MOVE = 1300;

/** @param {import("../shell/session.js").View[]} views */
async function replay(views) {
  /** @type {{mount: import("../shell/session.js").Mount}} */
  const { mount } = await import(`../${views[0].game}/table.js`);
  const session = new Session(views[0], { replaying: true });
  mount(find("#table"), session);
  const slider = /** @type {HTMLInputElement} */ (find("#move"));
  const last = views.length - 1;
  slider.max = String(last);
  let timer = 0;

  /** @param {number} move */
  function show(move) {
    slider.valueAsNumber = move;
    const turn = slider.valueAsNumber;
    find("#count").textContent = `${turn}/${last}`;
    if (turn !== session.view.turn) session.accept(views[turn]);
    if (turn === last) run(false);
  }

  /** @param {boolean} on */
  function run(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => show(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE) : 0;
    set(find("#run"), { "aria-pressed": on });
    set(find("#run use"), { href: on ? "#icon-pause" : "#icon-play" });
    if (on) show((slider.valueAsNumber + 1) % views.length);
  }

  /** @param {number} moves */
  const step = (moves) => () => {
    run(false);
    show(slider.valueAsNumber + moves);
  };
  find("#earlier").addEventListener("click", step(-1));
  find("#later").addEventListener("click", step(1));
  slider.addEventListener("input", step(0));
  find("#run").addEventListener("click", () => run(timer === 0));
  show(0);
}

insist("GET", `/api/games/${pageData().id}/replay`).then(replay, complain);
