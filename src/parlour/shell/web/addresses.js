/** Where things are. Every path is relative to the site's root, which may be any folder. */

/** This file is `static/VERSION/shell/web/addresses.js` under it. */
export const ROOT = new URL("../../../../", import.meta.url).href;

/** Whether a server is behind the pages, rather than a host of plain files. */
export const SERVED = !document.documentElement.dataset.transport;

/** @param {string} path such as `fields/?level=9` */
export const address = (path) => new URL(path, ROOT).href;

/**
 * An address that works on other devices too.
 * @param {string} path
 */
export function link(path) {
  const { publicUrl } = document.documentElement.dataset;
  return publicUrl ? `${publicUrl}/${path}` : address(path);
}

/** @typedef {{id: string, game: string}} Named */

/** Only a server can tell from an id alone which game's page to send. @param {Named} view */
export const gamePath = ({ id, game }) => (SERVED ? `games/${id}` : `${game}/play/?id=${id}`);

/**
 * @param {Named} view
 * @param {number} [series] of the class view that it is opened from
 */
export const replayPath = ({ id, game }, series) =>
  SERVED
    ? `games/${id}/replay${series ? `?class=${series}` : ""}`
    : `${game}/replay/?id=${id}${series ? `&class=${series}` : ""}`;

/** @param {URL} url of a game's page or its replay */
export function gameId({ searchParams, href }) {
  return searchParams.get("id") ?? /^games\/([^/?#]+)/.exec(href.slice(ROOT.length))?.[1] ?? "-";
}

/** Classes and homework that go by link have longer codes than a server's. @param {string} code */
export const isByLink = (code) => code.length > 7;

/**
 * @param {string} code
 * @param {string} [page] such as `class`
 * @param {Record<string, string | number | null>} [query]
 */
export function roomPath(code, page = "", query = {}) {
  const linked = isByLink(code);
  const parts = linked ? ["homework", page] : ["rooms", code, page];
  const given = Object.entries(linked ? { code, ...query } : query).filter(([, value]) => value);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return `${parts.filter(Boolean).join("/")}${linked ? "/" : ""}${search && `?${search}`}`;
}
