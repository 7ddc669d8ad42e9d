/** The page with the Journey's map, from which every game of Connect the Fields starts. */

import { startGame } from "../shell/api.js";
import { fill, find, shake } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { readOptions } from "../shell/options.js";
import { t } from "../shell/texts.js";
import { stars } from "../shell/widgets.js";
import { teachOnce } from "./lesson.js";
import { windRoad } from "./map.js";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;

const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stop")]);
const open = stops.filter((stop) => stop.getAttribute("aria-disabled") === "false");
/** @type {HTMLDialogElement} */
const stopDialog = find("#stop");
/** @type {HTMLDialogElement} */
const surpriseDialog = find("#surprise");
/** @type {HTMLInputElement} */
const seedField = find("#seed");

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} stop
 */
function present(panel, stop) {
  const { level = "", facts } = stop.dataset;
  panel.dataset.level = level;
  fill(find('[data-fact="facts"]', panel), `${t("Board {level}", { level })} · ${facts}`);
  fill(find('[data-fact="name"]', panel), find(".stop-name", stop).textContent);
}

/**
 * @param {HTMLElement} panel
 * @param {() => object | null} board the options that choose the board, if they can be read
 */
function offerPlay(panel, board) {
  for (const play of panel.querySelectorAll("[data-play]")) {
    play.addEventListener("click", async () => {
      const [options, practice] = [board(), play.getAttribute("data-play") === "practice"];
      if (!options) return;
      panel.closest("dialog")?.close();
      if (await teachOnce()) startGame({ game: "fields", ...options, practice });
    });
  }
}

function surpriseBoard() {
  const typed = seedField.value.replace(/\s/g, "");
  const seed = typed ? Number(typed) : Math.floor(Math.random() * SEEDS);
  if (/^\d*$/.test(typed) && Number.isSafeInteger(seed))
    return { ...readOptions(surpriseDialog), seed };
  toast(t("A board number is a whole number of at most 15 digits."));
  seedField.focus();
  return null;
}

for (const stop of stops) {
  const earned = Number(stop.dataset.stars);
  if (open.includes(stop)) find(".medal", stop).after(stars(earned));
  stop.addEventListener("click", () => {
    if (!open.includes(stop)) {
      shake(stop);
      return toast(t("Earn a star on the board before to open this one."));
    }
    present(stopDialog, stop);
    fill(find('[data-fact="stars"]', stopDialog), stars(earned));
    stopDialog.showModal();
  });
}

const furthest = open[open.length - 1];
furthest.setAttribute("aria-current", "step");
present(find("#up-next"), furthest);
const earned = stops.reduce((sum, stop) => sum + Number(stop.dataset.stars), 0);
find("#all-stars").append(t("{part} of {whole}", { part: earned, whole: 3 * stops.length }));
for (const panel of [find("#up-next"), stopDialog]) {
  offerPlay(panel, () => ({ level: Number(panel.dataset.level) }));
}
offerPlay(surpriseDialog, surpriseBoard);
windRoad(find(".journey"));

const sent = new URLSearchParams(location.search);
/** @type {HTMLSelectElement} */
const levelField = find("select", surpriseDialog);
levelField.value = sent.get("level") ?? furthest.dataset.level ?? "";
levelField.value ||= "1";
if (sent.has("seed")) {
  seedField.value = sent.get("seed") ?? "";
  find("#from-friend").hidden = false;
  surpriseDialog.showModal();
}
