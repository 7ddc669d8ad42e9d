/**
 * Moves between screens without leaving the document, so that a worker's Python lives on. The old
 * screen stays until the new one has its markup, styles, script and data.
 */

import { address, gamePath, ROOT, SERVED } from "./addresses.js";
import { call, persist } from "./call.js";
import { fill, find, h } from "./dom.js";
import { unreachable } from "./http.js";
import { announce } from "./notices.js";
import { complain, Problem } from "./problem.js";
import { leaveScreen, screenSignal } from "./screen.js";
import { learnTexts, t } from "./texts.js";
import { button } from "./widgets.js";

/**
 * What a page's script exports. It keeps nothing in its module, as it may be shown many times.
 * @typedef {object} Script
 * @property {(url: URL, page: DOMStringMap) => Promise<unknown>} [load] gets the data, while the
 *   screen before is still on show; `page` is the `dataset` of the page's body
 * @property {(data: any, signal: AbortSignal) => void} [show] brings the markup to life; whatever
 *   it starts outside the markup, it stops at the signal
 */

const html = document.documentElement;
const withoutHash = (/** @type {string} */ href) => href.split("#")[0];

let shown = withoutHash(location.href);
/** Counts the screens asked for, so that a slow one cannot replace a later one. */
let asked = 0;

/**
 * @param {string} path from the site's root, or a whole address
 * @param {{replace?: boolean}} [options] whether Back should pass over the present screen
 */
export async function go(path, { replace = false } = {}) {
  await visit(address(path), (href) => {
    history.replaceState({ scrolled: scrollY }, "");
    history[replace || href === location.href ? "replaceState" : "pushState"](null, "", href);
  });
}

/** Show this screen afresh. */
export const reload = () => go(location.href);

/** Give the screen on show another address. @param {string} path */
export function rewrite(path) {
  history.replaceState(history.state, "", address(path));
  shown = withoutHash(location.href);
}

/**
 * Go to an unfinished game of these options and players, or else start one.
 * @param {{game: string, players_of?: string, players?: object[]} & Record<string, unknown>} chosen with the game's options
 * @param {{replace?: boolean}} [how]
 */
export async function startGame({ game, players, players_of, ...options }, how) {
  await enterGame(await call("start", { game, options, players, players_of, carry_on: true }), how);
}

/**
 * Go to a game that has just been started.
 * @param {Parlour.GameView} view
 * @param {{replace?: boolean}} [how]
 */
export async function enterGame(view, how) {
  // Having started a game, only a browser that drops its cookie can still be nobody.
  if (SERVED && (await call("profiles")).length === 0) {
    throw new Problem(
      t("Parlour needs a cookie to keep your game. Allow cookies for this site."),
      403,
    );
  }
  await go(gamePath(view), how);
}

/** Bring to life the page that the document came with, and follow links from then on. */
export async function begin() {
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    if (withoutHash(location.href) === shown) return;
    visit(location.href, (href) => history.replaceState(history.state, "", href)).catch(showMishap);
  });
  fixAddresses(document, location.href);
  const mine = ++asked;
  html.toggleAttribute("data-leaving", true);
  try {
    const show = await prepare(document, location.href);
    if (mine !== asked) return;
    html.removeAttribute("data-loading");
    show();
  } catch (error) {
    showMishap(error);
  } finally {
    if (mine === asked) html.removeAttribute("data-leaving");
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented || link.target || link.hasAttribute("download")) {
    return;
  }
  const isPage = link.href.startsWith(ROOT) && !link.href.startsWith(address("api/"));
  if (!isPage || (link.hash && withoutHash(link.href) === shown)) return;
  event.preventDefault();
  go(link.href).catch(complain);
}

/**
 * @param {string} wanted
 * @param {(href: string) => void} record puts the address, after any redirect, in the history
 */
async function visit(wanted, record) {
  const mine = ++asked;
  /** @type {HTMLLinkElement[]} */
  let styles = [];
  html.toggleAttribute("data-leaving", true);
  try {
    const { page, href } = await persist((signal) => fetchPage(wanted, signal), { seconds: 20 });
    // After an update, or a change of language in another tab, the scripts here no longer fit.
    const { lang, dataset } = page.documentElement;
    if (dataset.version !== html.dataset.version || lang !== html.lang) {
      return location.assign(href);
    }
    fixAddresses(page, href);
    learnTexts(page);
    styles = pageStyles(page);
    await persist(() => Promise.all(styles.map(loadStyle)), { seconds: 30 });
    const show = await prepare(page, href);
    if (mine !== asked) return;
    leaveScreen();
    record(href);
    swapIn(page, styles.splice(0));
    show();
    arrive();
  } finally {
    for (const unused of styles) unused.remove();
    if (mine === asked) html.removeAttribute("data-leaving");
  }
}

/**
 * @param {string} href
 * @param {AbortSignal} signal
 */
async function fetchPage(href, signal) {
  // A host of plain files cannot choose a language, so each but English has a file of its own.
  const file = SERVED || html.lang === "en" ? href : new URL(`${html.lang}.html`, href);
  try {
    const response = await fetch(file, { headers: { Accept: "text/html" }, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { page, href: SERVED && response.redirected ? response.url : href };
  } catch {
    throw unreachable();
  }
}

/**
 * @param {Document} page
 * @param {string} href
 * @returns {Promise<() => void>} shows it, once its markup is in the document
 */
async function prepare(page, href) {
  const { dataset } = page.body;
  // All at once, rather than each when the one before it turns out to import it.
  if (page !== document) document.head.append(...unloadedModules(page));
  /** @type {Script} */
  const script = dataset.script ? await import(`../../${dataset.script}`).catch(startAfresh) : {};
  const data = await script.load?.(new URL(href), dataset);
  return () => script.show?.(data, screenSignal());

  /** A document never asks twice for a module that failed to arrive. @param {unknown} error */
  function startAfresh(error) {
    if (page === document) throw error instanceof TypeError ? unreachable() : error;
    location.assign(href);
    return new Promise(() => {});
  }
}

/** @param {Document} page */
function unloadedModules(page) {
  const preloads = (/** @type {Document} */ of) => [
    ...of.querySelectorAll('link[rel="modulepreload"]'),
  ];
  const known = new Set(preloads(document).map((link) => link.getAttribute("href")));
  return preloads(page).filter((link) => !known.has(link.getAttribute("href")));
}

/**
 * Relative addresses would change their meaning with the document's.
 * @param {Document} page
 * @param {string} href
 */
function fixAddresses(page, href) {
  const links = page === document ? 'link[rel="icon"], link[rel="manifest"]' : "link";
  for (const element of page.querySelectorAll(`a[href]:not([href^="#"]), ${links}`)) {
    element.setAttribute("href", new URL(element.getAttribute("href") ?? "", href).href);
  }
}

/** @returns {HTMLLinkElement[]} @param {Document} page */
const pageStyles = (page) => [...page.querySelectorAll("link")].filter((l) => "own" in l.dataset);

/** Fetch a style sheet without applying it yet. @param {HTMLLinkElement} link */
function loadStyle(link) {
  return new Promise((resolve, reject) => {
    Object.assign(link, {
      media: "not all",
      onload: resolve,
      onerror: () => reject(unreachable()),
    });
    document.head.append(link);
  });
}

/**
 * @param {Document} page
 * @param {HTMLLinkElement[]} styles
 */
function swapIn(page, styles) {
  shown = withoutHash(location.href);
  for (const old of pageStyles(document)) if (!old.media) old.remove();
  for (const style of styles) style.removeAttribute("media");
  document.title = page.title;
  html.removeAttribute("class");
  html.removeAttribute("data-loading");
  document.body.replaceWith(page.body);
  dispatchEvent(new Event("screen"));
}

/** What a browser does of itself when it loads a page. */
function arrive() {
  scrollTo(0, history.state?.scrolled ?? 0);
  if (document.activeElement === document.body) {
    const main = find("main");
    main.tabIndex = -1;
    main.focus({ preventScroll: true });
  }
  announce(document.title);
}

/** In place of a screen that cannot be shown. @param {unknown} error */
function showMishap(error) {
  html.removeAttribute("data-loading");
  if (!(error instanceof Problem)) throw error;
  leaveScreen();
  shown = withoutHash(location.href);
  const mishap = fill(
    h("main", { class: "page narrow centred mishap" }),
    h("h1", {}, t("Oh dear")),
    h("p", {}, error.message),
    error.passing && button(t("Try again"), () => location.reload(), { kind: "primary large" }),
    button(t("Back to the parlour"), "./", { kind: error.passing ? "" : "primary large" }),
  );
  find("main").replaceWith(mishap);
}
