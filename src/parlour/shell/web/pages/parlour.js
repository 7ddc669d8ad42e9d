/** The player's own parlour. Each game has a shelf, and each finished chapter puts a treat on it. */

import { h, set } from "../dom.js";
import { t } from "../texts.js";
import { face, nameOf, present } from "../whose-turn.js";
import { treat } from "../widgets.js";

/** More treats than this would be too small on a phone. */
const SHELF = 6;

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
        treat(game, chapter.number),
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
