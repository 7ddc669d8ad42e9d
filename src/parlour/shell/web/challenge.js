/** The one dialog in which a game, a code or a board is sent to a friend. */

import { link, SERVED } from "./addresses.js";
import { call } from "./call.js";
import { fill, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Problem } from "./problem.js";
import { share } from "./share.js";
import { t } from "./texts.js";
import { button, openDialog } from "./widgets.js";

const NAME = "links.name";
const SEAL = "links.seal";
/** Milliseconds without typing, after which the link is made afresh. */
const QUIET = 300;

/** This player's secret, by which a link that answers a code of theirs is known for one. */
export function seal() {
  const own = recall(SEAL, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  remember(SEAL, own);
  return own;
}

/**
 * An ended game, with any lines to go before its link.
 * @param {string} id
 * @param {string[]} [lines]
 */
export const sendGame = (id, lines) =>
  send((name) => call("make_link", { name, games: [id], last: true }), { lines });

/**
 * @param {string} game
 * @param {Record<string, unknown>} options
 */
export const sendUnplayed = (game, options) =>
  send((name) => call("offer_link", { name, game, options, seal: seal() }));

/**
 * Any puzzle of a game's ladder.
 * @param {string} game
 * @param {number} count
 */
export function sendPuzzle(game, count) {
  const names = Array.from({ length: count }, (_, i) => t("Puzzle {number}", { number: i + 1 }));
  const options = names.map((name) => h("option", {}, name));
  const picker = h("select", { class: "input", "aria-label": t("Puzzle") }, options);
  const chosen = () => ({ puzzle: picker.selectedIndex + 1 });
  return send((name) => call("offer_link", { name, game, options: chosen(), seal: seal() }), {
    picker,
  });
}

/**
 * The link is made ahead, as a browser shares only what it is given straight after a tap.
 * @param {(name: string) => Promise<Parlour.LinkMade>} make
 * @param {{lines?: string[], picker?: HTMLElement}} [more]
 */
async function send(make, { lines = [], picker } = {}) {
  const profile = (await call("profiles")).find(({ current }) => current);
  const [value, placeholder] = [recall(NAME, profile?.nickname ?? ""), t("A friend")];
  const name = h("input", { class: "input", value, placeholder, maxlength: 32 });
  const words = h("p", { role: "status", class: "centred" });
  let timer = 0;
  /** @type {Promise<string | null> | null} */
  let message = null;

  function compose() {
    clearTimeout(timer);
    remember(NAME, name.value.trim() || null);
    /** @type {Promise<string | null>} */
    const mine = make(name.value.trim() || placeholder).then(
      (made) => {
        if (message === mine) fill(words, h("b", {}, made.words));
        return [...lines, made.words, SERVED ? made.link : link(made.link)].join("\n");
      },
      (error) => {
        if (!(error instanceof Problem)) throw error;
        if (message === mine) fill(words, h("span", { class: "error" }, error.message));
        return null;
      },
    );
    message = mine;
    return mine;
  }

  async function handOver() {
    const text = await (message ?? compose());
    if (!text) return;
    dialog.close();
    await share(text);
  }

  const dialog = openDialog(
    t("Challenge a friend"),
    picker,
    h("label", { class: "field" }, h("span", {}, t("Your name")), name),
    words,
    button(t("Share the link"), handOver, { icon: "share", kind: "primary" }),
  );
  dialog.addEventListener("input", () => {
    message = null;
    clearTimeout(timer);
    timer = setTimeout(compose, QUIET);
  });
  compose();
}
