/**
 * Trying a task as a pupil would. Its table takes the place of the page, which is only hidden, and
 * its game is in the address, so that Back ends it and a reload does not. The page has each game's
 * `playing.js` in `later`.
 */

import { call } from "../../shell/web/call.js";
import { find, h } from "../../shell/web/dom.js";
import { unreachable } from "../../shell/web/http.js";
import { complain } from "../../shell/web/problem.js";
import { Session, scriptOf } from "../../shell/web/session.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";

const HASH = "#try-";

export class Trial {
  #page = find("main");
  /** Takes the table away. @type {(() => void) | undefined} */
  #clear;
  /** @type {(() => void) | undefined} */
  #afterwards;
  #signal;

  /** @param {AbortSignal} signal of the screen */
  constructor(signal) {
    this.#signal = signal;
    const follow = () => void this.#follow().catch(complain);
    addEventListener("hashchange", follow, { signal });
    signal.addEventListener("abort", () => this.#clear?.());
    follow();
  }

  /**
   * @param {import("./syllabus.js").Task} task
   * @param {() => void} [afterwards] called once the page is back
   */
  async begin({ game, ...options }, afterwards) {
    const { id } = await call("try_task", { game: String(game), options });
    if (this.#signal.aborted) return;
    this.#afterwards = afterwards;
    history.pushState({ tried: true }, "", HASH + id);
    await this.#follow();
  }

  async #follow() {
    const { hash } = location;
    if (!hash.startsWith(HASH)) return this.#end();
    const view = await call("see", { id: hash.slice(HASH.length) });
    const [{ mount }, style] = await Promise.all([scriptOf(view.game), styleOf(view.game)]);
    if (this.#signal.aborted || location.hash !== hash || this.#clear) return style.remove();

    const [scrolled, focused] = [scrollY, document.activeElement];
    const heading = h("h1", { tabindex: -1 }, t("As a pupil gets it"));
    const back = button(t("Back to the tasks"), () => this.#leave(), {
      icon: "back",
      kind: "primary",
    });
    const table = h("div", { class: "table-room", id: "table" });
    const stage = h("main", {}, h("div", { class: "trial-strip" }, back, heading), table);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#page.hidden = true;
    this.#page.before(stage);
    document.body.classList.add("fitted");
    style.removeAttribute("media");
    heading.focus();
    const session = new Session(view);
    const unmount = mount(table, session);
    this.#clear = () => {
      unmount();
      session.close();
      stage.remove();
      style.remove();
      if (this.#signal.aborted) return;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      document.body.classList.remove("fitted");
      this.#page.hidden = false;
      if (focused instanceof HTMLElement) focused.focus();
      scrollTo(0, scrolled);
    };
  }

  #leave() {
    if (history.state?.tried) return history.back();
    history.replaceState(null, "", location.pathname + location.search);
    this.#end();
  }

  #end() {
    const [clear, afterwards] = [this.#clear, this.#afterwards];
    this.#clear = this.#afterwards = undefined;
    clear?.();
    afterwards?.();
  }
}

/**
 * Fetched, but not applied yet. Two games' styles are never on one page together.
 * @param {string} game
 * @returns {Promise<HTMLLinkElement>}
 */
function styleOf(game) {
  const href = new URL(`../../${game}/web/playing.css`, import.meta.url).href;
  return new Promise((resolve, reject) => {
    const link = h("link", { rel: "stylesheet", media: "not all", href });
    link.onload = () => resolve(link);
    link.onerror = () => reject(unreachable());
    document.head.append(link);
  });
}
