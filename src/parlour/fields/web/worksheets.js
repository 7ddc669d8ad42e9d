/** The page of worksheets, which shows the one that its address names. */

import { find, onTap, set } from "../../shell/web/dom.js";

/** @param {URL} url */
export const load = async (url) => Number(url.searchParams.get("sheet") ?? 1);

/** @param {number} number */
export function show(number) {
  const sheet = document.querySelectorAll(".sheet")[number - 1];
  set(sheet ?? find("#bad-link"), { hidden: false });
  set(find("#print"), { hidden: !sheet });
  document.querySelectorAll(".to-sheet")[number - 1]?.setAttribute("aria-current", "page");
  onTap("#print", () => print());
}
