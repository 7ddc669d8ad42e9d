/** Which of the page's cards come first, and which are folded away, for each kind of lesson. */

import { find } from "../../shell/web/dom.js";

const FOR_ONE = ["#lesson", "#training", "#workbook"];
const FOR_MANY = ["#training", "#picture", "#workbook", "#trial", "#results", "#lesson"];
// A patch has no picture, and its sweets take that place.
const FOR_PATCHES = ["#training", "#trial", "#workbook", "#results", "#lesson"];

/** The folds that begin open: those that the preset's own text points to. @type {Record<string, string[]>} */
const OPEN = {
  lesson: ["tuning", "lesson"],
  and: ["tuning", "lesson"],
  xor: ["tuning", "lesson"],
  ring: ["inside"],
  moons: ["inside"],
  patch: ["trial"],
  table: [],
};

/**
 * @param {string} name of the preset
 * @param {import("./desk.js").Desk} desk keeps the folds as the learner left them
 */
export function arrange(name, desk) {
  const page = find(".network");
  // Moving a card would take the focus out of it.
  if (page.dataset.shows === name) return;
  page.dataset.shows = name;
  page.classList.toggle("many", name !== "lesson");
  const cards = name === "lesson" ? FOR_ONE : name === "patch" ? FOR_PATCHES : FOR_MANY;
  for (const card of FOR_MANY) find(card).hidden = !cards.includes(card);
  page.append(...cards.map((card) => find(card)));
  const folds = [...page.querySelectorAll("details")].filter((fold) => fold.matches(".fold"));
  const open = desk.take(`folds.${name}`) ?? OPEN[name];
  const opened = () => folds.filter((fold) => fold.open).map(({ id }) => id);
  for (const fold of folds) {
    fold.open = open.includes(fold.id);
    fold.ontoggle = () => desk.put(`folds.${name}`, opened());
  }
}
