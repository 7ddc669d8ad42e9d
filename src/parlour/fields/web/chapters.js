/** The way from a table to its chapter's idea. */

import { screenSignal } from "../../shell/web/screen.js";

/** Loaded late, as most games never need it. @param {Parlour.Rung} rung */
export async function showIdea(rung) {
  const screen = screenSignal();
  const { openExample } = await import("./example.js");
  if (!screen.aborted) openExample(rung);
}
