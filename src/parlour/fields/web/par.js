/** An ended board's points against its par. */

import { fill, h } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { confetti } from "../../shell/web/particles.js";
import { Problem } from "../../shell/web/problem.js";
import { cheer } from "../../shell/web/sound.js";

/**
 * @param {HTMLElement} line
 * @param {import("./words.js").Session} session
 * @param {boolean} celebrates
 */
export function showPar(line, session, celebrates) {
  /** @param {Parlour.Par} answer */
  function show({ points, par, words, praise }) {
    fill(line, praise && h("b", {}, praise), " ", h("span", {}, words));
    line.style.setProperty("--reached", `${Math.min(100, (100 * points) / par)}%`);
    line.classList.toggle("reached", praise !== null);
    if (!(celebrates && praise && line.isConnected)) return;
    announce(praise, words);
    cheer();
    confetti();
  }

  session.ask({ topic: "par" }).then(show, (/** @type {unknown} */ error) => {
    // The player has gone on, or the server is busy. The card is of use without par.
    if (!(error instanceof Problem)) throw error;
    line.remove();
  });
}
