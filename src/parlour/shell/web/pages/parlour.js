/** The player's own parlour. Each game has a shelf, and each finished chapter puts a treat on it. */

import { h, set, svg } from "../dom.js";
import { confetti } from "../particles.js";
import { cheer } from "../sound.js";
import { t } from "../texts.js";
import { face, nameOf, present } from "../whose-turn.js";
import { button, openDialog } from "../widgets.js";

/** More treats than this would be too small on a phone. */
const SHELF = 6;

/**
 * From the game's `treats.svg`, which has one for each chapter.
 * @param {string} game
 * @param {Parlour.ChapterStanding} chapter
 */
function treat(game, { number }) {
  const href = new URL(`../../../${game}/web/treats.svg#treat-${number}`, import.meta.url);
  return svg("svg", { viewBox: "0 0 64 64", "aria-hidden": true }, svg("use", { href }));
}

/** @param {Parlour.Shelf[]} shelves */
export function parlour(shelves) {
  const rows = shelves.flatMap(({ game, chapters }) => {
    const next = chapters.find((chapter) => chapter.solved > 0 && !chapter.finished);
    const places = chapters.map((chapter) => {
      const { title, solved, puzzles, finished } = chapter;
      const count = t("{part} of {whole}", { part: solved, whole: puzzles });
      const label = `${title}: ${finished ? chapter.treat : count}`;
      const looks = { role: "img", "aria-label": label, title: label, "data-finished": finished };
      const place = h(
        "span",
        looks,
        treat(game, chapter),
        chapter === next && h("small", {}, `${solved}/${puzzles}`),
      );
      return h("li", {}, place);
    });
    const half = places.length > SHELF ? Math.ceil(places.length / 2) : places.length;
    const boards = [places.slice(0, half), places.slice(half)].filter((some) => some.length > 0);
    return boards.map((some) => h("ul", { class: "shelf plain-list" }, some));
  });
  const isBare = shelves.every(({ chapters }) => chapters.every(({ finished }) => !finished));
  const keeper = set(face(present().picture), { alt: nameOf(present()) });
  return [
    h("div", { class: "awning" }),
    h("div", { class: "shelves" }, rows),
    h("div", { class: "shop-counter" }, keeper),
    isBare && h("p", {}, t("Finish a chapter of puzzles, and its treat appears on your shelf.")),
  ];
}

/**
 * @param {string} game
 * @param {Parlour.ChapterStanding} chapter
 */
export function celebrateChapter(game, chapter) {
  const dialog = openDialog(
    t("Chapter finished: {title}", { title: chapter.title }),
    set(treat(game, chapter), { class: "new-treat" }),
    h("p", { class: "centred" }, t("New in your parlour: {treat}", { treat: chapter.treat })),
    button(t("Carry on"), () => dialog.close(), { kind: "primary" }),
    button(t("See my parlour"), "statistics/"),
  );
  confetti();
  cheer();
}
