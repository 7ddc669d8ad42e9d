/** The page with the Journey's map, which also takes in links to boards. */

import { gamePath } from "../../shell/web/addresses.js";
import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap, set, shake } from "../../shell/web/dom.js";
import { go, rewrite } from "../../shell/web/navigation.js";
import { toast } from "../../shell/web/notices.js";
import { readOptions } from "../../shell/web/options.js";
import { today } from "../../shell/web/pages/today.js";
import { Problem } from "../../shell/web/problem.js";
import { t, tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";
import { challengeLine, earnedStars } from "./awards.js";
import { revealScenery, windRoad } from "./map.js";
import { linkedLines } from "./sharing.js";
import { play } from "./starting.js";
import { offerLesson, teachOnce } from "./taught.js";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;

/** @param {URL} url */
export async function load({ searchParams: sent }) {
  const board = sent.get("board");
  if (board !== null) await openOwnBoard(board);
  /** @type {[Parlour.Me, Parlour.FieldsChoices]} */
  const [me, choices] = await Promise.all([call("me"), call("choices", { game: "fields" })]);
  return { me, choices, sent };
}

/** @param {Awaited<ReturnType<typeof load>>} loaded */
export function show({ me, choices, sent }) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stop")]);
  for (const [i, stop] of stops.entries()) {
    markStop(stop, choices.journey[i], me.best[`fields.board.${i + 1}`]);
  }
  const furthest = set(stops[choices.level - 1], { "aria-current": "step" });
  present(find("#up-next"), furthest);
  const earned = choices.journey.reduce((sum, { stars }) => sum + stars, 0);
  find("#best-score").append(t("Best score: {score}", { score: me.best.fields }));
  find("#all-stars").append(
    t("{part} of {whole} on the Journey", { part: earned, whole: 3 * stops.length }),
  );
  for (const panel of [find("#up-next"), find("#stop")]) {
    offerPlay(panel, () => ({ level: Number(panel.dataset.level) }));
  }
  offerPlay(find("#surprise"), surpriseBoard);
  windRoad(find(".journey"));
  revealScenery(find(".journey"));
  offerLesson();
  followLink(sent, choices.level);
}

/** A board that cannot be played goes to the editor, which says why. @param {string} board */
async function openOwnBoard(board) {
  try {
    await play({ board: linkedLines(board) }, { replace: true });
  } catch (error) {
    if (!(error instanceof Problem) || error.status === 0 || error.passing) throw error;
    await go(`fields/editor/?${new URLSearchParams({ board })}`, { replace: true });
  }
}

/**
 * @param {HTMLElement} stop
 * @param {Parlour.JourneyStop} standing
 * @param {number} [points]
 */
function markStop(stop, standing, points) {
  const { open, unaided, challenge, challenge_met, par, to_par } = standing;
  const medal = find(".medal", stop);
  set(stop, { "data-stars": unaided, "aria-disabled": !open });
  if (open) medal.after(earnedStars(standing));
  if (!open || challenge_met) {
    medal.append(open ? icon("trophy", "met") : icon("lock"));
    stop.append(h("span", { class: "visually-hidden" }, open ? t("Challenge met") : t("Locked")));
  }
  if (to_par) {
    const label = to_par === "helped" ? t("Played to par, with help") : t("Played to par");
    medal.append(
      h("span", { class: `to-par ${to_par}`, role: "img", "aria-label": label }, t("Par")),
    );
  }
  if (points !== undefined) {
    stop.append(h("small", { class: "muted" }, tn("{n} point", "{n} points", points)));
  }
  stop.addEventListener("click", () => {
    if (!open) {
      shake(stop);
      return toast(t("Earn a star on the board before to open this one."));
    }
    /** @type {HTMLDialogElement} */
    const dialog = find("#stop");
    present(dialog, stop);
    fill(find('[data-fact="stars"]', dialog), earnedStars(standing));
    fill(find('[data-fact="challenge"]', dialog), challengeLine(challenge, challenge_met));
    const against = t("Your best: {points} of a par of {par}", { points: standing.points, par });
    fill(find('[data-fact="par"]', dialog), standing.points ? against : t("Par: {par}", { par }));
    dialog.showModal();
  });
}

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
  for (const button of panel.querySelectorAll("[data-play]")) {
    onTap(button, async () => {
      const [options, practice] = [board(), button.getAttribute("data-play") === "practice"];
      if (!options) return;
      panel.closest("dialog")?.close();
      if (await teachOnce()) await play({ ...options, practice });
    });
  }
}

/** @param {string} typed */
const isSeed = (typed) => /^\d+$/.test(typed) && Number.isSafeInteger(Number(typed));

function surpriseBoard() {
  /** @type {HTMLInputElement} */
  const field = find("#seed");
  const [typed, chosen] = [field.value.replace(/\s/g, ""), readOptions(find("#surprise"))];
  if (!typed) return { ...chosen, surprise: true, seed: Math.floor(Math.random() * SEEDS) };
  if (isSeed(typed)) return { ...chosen, seed: Number(typed) };
  toast(t("A board number is a whole number of at most 15 digits."));
  field.focus();
  return null;
}

/**
 * @param {URLSearchParams} sent
 * @param {number} usualLevel
 */
async function followLink(sent, usualLevel) {
  const [level, seed, day] = [sent.get("level"), sent.get("seed"), sent.get("daily")];
  /** @type {HTMLSelectElement} */
  const levels = find("#surprise select");
  const fault = (/** @type {string} */ words) =>
    fill(set(find("#bad-link"), { hidden: false }), words);
  levels.value = String(Number(level ?? usualLevel));
  if (!levels.value) {
    levels.value = String(usualLevel);
    const values = { level: String(level).slice(0, 24), last: levels.length };
    fault(t("This link asks for level “{level}”. The levels are 1 to {last}.", values));
  } else if (seed !== null && !isSeed(seed)) {
    const values = { number: seed.slice(0, 24) };
    fault(t("This link asks for “{number}”, which is no board number.", values));
  } else if (seed !== null) {
    /** @type {HTMLInputElement} */ (find("#seed")).value = seed;
    find("#from-friend").hidden = false;
    /** @type {HTMLDialogElement} */ (find("#surprise")).showModal();
  } else if (day) {
    rewrite("fields/");
    const daily = { game: "fields", day, late: day < today() };
    if (await teachOnce()) await go(gamePath(await call("open_daily", daily)));
  }
}
