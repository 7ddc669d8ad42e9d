/** The page with the Journey's map, from which every game of Connect the Fields starts. */

import { call } from "../shell/call.js";
import { fill, find, h, onTap, set, shake } from "../shell/dom.js";
import { startGame } from "../shell/navigation.js";
import { toast } from "../shell/notices.js";
import { readOptions } from "../shell/options.js";
import { t, tn } from "../shell/texts.js";
import { icon, stars } from "../shell/widgets.js";
import { teachOnce } from "./lesson.js";
import { windRoad } from "./map.js";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;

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
    onTap(play, async () => {
      const [options, practice] = [board(), play.getAttribute("data-play") === "practice"];
      if (!options) return;
      panel.closest("dialog")?.close();
      if (await teachOnce()) await startGame({ game: "fields", ...options, practice });
    });
  }
}

/**
 * @param {HTMLElement} stop
 * @param {import("../shell/session.js").Me} me
 */
function mark(stop, { best, progress }) {
  const level = Number(stop.dataset.level);
  const open = level === 1 || progress[`fields.stars.${level - 1}`] > 0;
  const points = best[`fields.board.${level}`];
  set(stop, { "data-stars": progress[`fields.stars.${level}`] ?? 0, "aria-disabled": !open });
  if (!open) {
    find(".medal", stop).append(icon("lock"));
    stop.append(h("span", { class: "visually-hidden" }, t("Locked")));
  }
  if (points !== undefined) {
    stop.append(h("small", { class: "muted" }, tn("{n} point", "{n} points", points)));
  }
}

function surpriseBoard() {
  /** @type {HTMLInputElement} */
  const seedField = find("#seed");
  const typed = seedField.value.replace(/\s/g, "");
  const seed = typed ? Number(typed) : Math.floor(Math.random() * SEEDS);
  if (/^\d*$/.test(typed) && Number.isSafeInteger(seed))
    return { ...readOptions(find("#surprise")), seed };
  toast(t("A board number is a whole number of at most 15 digits."));
  seedField.focus();
  return null;
}

export const load = () => call("me");

/** @param {import("../shell/session.js").Me} me */
export function show(me) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stop")]);
  for (const stop of stops) mark(stop, me);
  const open = stops.filter((stop) => stop.getAttribute("aria-disabled") === "false");
  /** @type {HTMLDialogElement} */
  const stopDialog = find("#stop");
  /** @type {HTMLDialogElement} */
  const surpriseDialog = find("#surprise");
  /** @type {HTMLInputElement} */
  const seedField = find("#seed");
  find("#best-score").append(t("Best score: {score}", { score: me.best.fields }));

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
}
