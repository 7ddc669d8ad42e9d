/** The ways from a table to the ladder's chapters. */

import { screenSignal } from "../../shell/web/screen.js";
import { t } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { playPuzzle } from "./starting.js";

/** @param {Parlour.FieldsChapter} chapter */
export const chapterButton = ({ title, first }) =>
  button(t("Learn: {idea}", { idea: title }), () => playPuzzle(first), { icon: "puzzle" });

/** Loaded late, as most games never need it. @param {Parlour.Rung} rung */
export async function showIdea(rung) {
  const screen = screenSignal();
  const { openExample } = await import("./example.js");
  if (!screen.aborted) openExample(rung);
}
