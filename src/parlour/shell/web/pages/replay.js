/** A finished game, move by move, on its own table. */

import { address, gameId, gamePath, roomPath } from "../addresses.js";
import { call } from "../call.js";
import { find, h, set } from "../dom.js";
import { Session, scriptOf } from "../session.js";

const MILLISECONDS_A_MOVE = 1300;

/**
 * @param {URL} url
 * @param {DOMStringMap} page
 */
export const load = (url, { game = "" }) =>
  Promise.all([scriptOf(game), call("replay", { id: gameId(url) }), url.searchParams.get("class")]);

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show([{ mount }, views, series], signal) {
  const session = new Session(views[0], { replaying: true });
  signal.addEventListener("abort", mount(find("#table"), session));
  signal.addEventListener("abort", () => clearInterval(timer));
  introduce(views[0], series);
  const slider = /** @type {HTMLInputElement} */ (find("#move"));
  const last = views.length - 1;
  slider.max = String(last);
  let timer = 0;

  /** @param {number} move */
  function turnTo(move) {
    slider.valueAsNumber = move;
    // Not a turn: when time ran out, the last view has the turn of the one before it.
    const at = slider.valueAsNumber;
    find("#count").textContent = `${at}/${last}`;
    if (views[at] !== session.view) session.accept(views[at]);
    if (at === last) run(false);
  }

  /** @param {boolean} on */
  function run(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => turnTo(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE) : 0;
    set(find("#run"), { "aria-pressed": on });
    set(find("#run use"), { href: on ? "#icon-pause" : "#icon-play" });
    if (on) turnTo((slider.valueAsNumber + 1) % views.length);
  }

  /** @param {number} moves */
  const step = (moves) => () => {
    run(false);
    turnTo(slider.valueAsNumber + moves);
  };
  find("#earlier").addEventListener("click", step(-1));
  find("#later").addEventListener("click", step(1));
  slider.addEventListener("input", step(0));
  find("#run").addEventListener("click", () => run(timer === 0));
  turnTo(0);
}

/**
 * Says whose game it is, and leads back to where it was opened.
 * @param {Parlour.GameView} view
 * @param {string | null} series of the class view, if it was opened there
 */
function introduce(view, series) {
  const { room, players } = view;
  set(find("#to-game"), { href: address(room ? roomPath(room) : gamePath(view)) });
  if (room && series) {
    const href = address(roomPath(room, "class", { series: Number(series) }));
    find("#to-game").replaceWith(set(find("#to-class"), { href, hidden: false }));
  }
  const pupil = room && players.length === 1 && players[0].name;
  if (!pupil) return;
  find("main h1").append(": ", h("bdi", {}, pupil));
  find("main h1").className = "replay-title";
  document.title = `${pupil} · ${document.title}`;
}
