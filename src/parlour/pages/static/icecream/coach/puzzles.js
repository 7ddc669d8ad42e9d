/** Deduction puzzles. The address names the puzzle, so it can be reloaded, shared and printed. */

import { link } from "../../shell/addresses.js";
import { fill, find, h, onTap, shake } from "../../shell/dom.js";
import { recall, remember } from "../../shell/memory.js";
import { go, rewrite } from "../../shell/navigation.js";
import { announce, toast } from "../../shell/notices.js";
import { readOptions, writeOptions } from "../../shell/options.js";
import { confetti } from "../../shell/particles.js";
import { Problem } from "../../shell/problem.js";
import { share } from "../../shell/share.js";
import { cheer, grumble } from "../../shell/sound.js";
import { t } from "../../shell/texts.js";
import { button } from "../../shell/widgets.js";
import { Desk, outcomeCard } from "../desk.js";
import { explainPegs } from "../explain.js";
import { sayRepeats } from "../pieces.js";
import { levelName, puzzleName } from "../words.js";
import { CHECK, Hints } from "./hints.js";
import { askAbout, askCoach, showScreen } from "./screens.js";
import { showWorksheet } from "./worksheet.js";

const CHOICES = "icecream.puzzles";
const ON_A_PAGE = 6;

/** @type {Record<string, string>} */
const GRADES = { gentle: t("Gentle"), tricky: t("Tricky"), fiendish: t("Fiendish") };

/** @typedef {Parlour.PuzzleSheet & {level: string, doubles: boolean}} Batch */

/** @param {Batch} batch */
const kindOf = (batch) => `${levelName(batch)} · ${GRADES[batch.puzzles[0].grade]}`;

/** @param {{level: string, doubles?: boolean, grade: string, seed?: number, sheet?: number}} choice */
function address({ level, doubles, grade, seed, sheet }) {
  const given = Object.entries({ level, doubles, grade, seed, sheet });
  const query = given.filter(([, value]) => value !== undefined && value !== false);
  return `icecream/puzzles/?${new URLSearchParams(query.map(([k, v]) => [k, String(v)]))}`;
}

/** @param {Batch} batch */
function play(batch) {
  const [{ rows, code, seed, grade }] = batch.puzzles;
  const rules = { ...batch, max_rows: rows.length };
  const here = address({ ...batch, grade, seed });

  /** @type {import("./hints.js").Source["ask"]} */
  const ask = async (step, draft) => (await askAbout(rules, rows, { step, draft })).hint;

  /** @param {string} draft */
  async function check(draft) {
    if (draft === code) return solved();
    grumble();
    shake(find(".stand"));
    const hint = await ask(CHECK, draft);
    if (!hint || desk.draft.text !== draft) return;
    const { text, rows: cited } = hint;
    const words = h("p", {}, h("b", {}, t("Not yet.")), " ", text);
    desk.note.show("check", [words], { rows: cited.map((row) => row - 1), broken: true });
  }

  function solved() {
    const next = address({ ...batch, grade, seed: seed + 1 });
    const actions = [
      button(t("Share"), () => share(link(here)), { icon: "share" }),
      button(t("Next puzzle"), next, { kind: "primary" }),
    ];
    desk.note.close();
    desk.show({ rows, phase: "revealed", code }, outcomeCard(t("Solved!"), [], actions));
    announce(t("Solved!"));
    cheer();
    confetti();
  }

  /** @param {number} row */
  function explain(row) {
    desk.note.show("row", explainPegs(rows[row], rules), { rows: [row] });
  }

  showScreen("table");
  /** @type {Desk} */
  const desk = new Desk(find("#table"), rules, {
    kind: "puzzle",
    onSubmit: check,
    onRow: explain,
    onHint: () => hints.next(),
  });
  const hints = new Hints(desk, {
    puzzle: true,
    rows: () => rows,
    position: () => desk.building,
    ask,
  });
  const names = [h("span", {}, puzzleName(seed)), h("span", {}, kindOf(batch))];
  fill(desk.heading, h("p", { class: "occasion" }, names));
  // The name under which earlier releases kept the draft.
  desk.draft.begin(rules.length, `/${here.replace("/?", "?")}`);
  desk.show({ rows, phase: "setting", notes: here });
  const task = h("b", {}, t("Only one code fits these rows. Build it on the stand."));
  desk.note.show("task", [h("p", {}, task, " ", sayRepeats(batch))]);
}

function showMenu() {
  const form = find("#choices");
  writeOptions(form, recall(CHOICES, {}));
  onTap(form, (event) => {
    const { level, doubles, grade } = readOptions(form);
    remember(CHOICES, { level, doubles, grade });
    const sheet = event.submitter?.id === "worksheet" ? ON_A_PAGE : undefined;
    const typed = /** @type {HTMLInputElement} */ (find("#seed")).value;
    return go(address({ level, doubles, grade, sheet, seed: typed ? +typed : undefined }));
  });
  showScreen("menu");
}

/**
 * Anything but digits is passed on as it is, for the coach to refuse.
 * @param {URLSearchParams} query
 * @param {string} name
 * @returns {any}
 */
function whole(query, name) {
  const text = query.get(name) ?? undefined;
  return text && /^\d+$/.test(text) ? Number(text) : text;
}

/** @param {URLSearchParams} query */
async function openNumbered(query) {
  const [level, grade] = [query.get("level") ?? "easy", query.get("grade") ?? "gentle"];
  const flag = query.get("doubles") ?? "false";
  const [count, doubles] = [whole(query, "sheet"), { true: true, false: false }[flag] ?? flag];
  /** Unchecked, as the coach says what is wrong. @type {any} */
  const given = { level, doubles, grade, count, seed: whole(query, "seed") };
  /** @type {Batch} */
  const batch = { ...given, ...(await askCoach("puzzles", given)) };
  const { seed } = batch.puzzles[0];
  rewrite(address({ ...batch, grade, seed, sheet: count }));
  if (!count) return play(batch);
  const exercises = await Promise.all(batch.puzzles.map((puzzle) => exercise(batch, puzzle)));
  const another = address({ ...batch, grade, seed: seed + count, sheet: count });
  showWorksheet({ ...batch, kind: kindOf(batch), exercises, another });
}

/**
 * @param {Batch} batch
 * @param {Parlour.PuzzleView} puzzle
 */
async function exercise({ level, doubles, flavours }, { rows, code, seed }) {
  const guesses = rows.map(({ guess }) => guess);
  const reasoning = doubles ? [] : await askCoach("key", { level, code, guesses });
  return { title: puzzleName(seed), flavours, rows, code, reasoning };
}

/** @param {URLSearchParams} query */
async function openRising(query) {
  const rising = whole(query, "rising");
  const sheet = await askCoach("worksheet", { rising, seed: whole(query, "seed") });
  const path = (/** @type {number} */ seed) => `icecream/puzzles/?rising=${rising}&seed=${seed}`;
  rewrite(path(sheet.seed));
  const exercises = sheet.exercises.map((e, at) => ({ ...e, title: `${at + 1}. ${e.title}` }));
  const kind = `${find(`#rising-${rising}`).textContent} · ${sheet.seed}`;
  showWorksheet({ ...sheet, kind, doubles: false, exercises, another: path(sheet.seed + 1) });
}

export async function show() {
  const query = new URLSearchParams(location.search);
  const linked = ["level", "grade", "seed", "sheet", "rising"].some((name) => query.has(name));
  if (!linked) return showMenu();
  showScreen("waiting");
  try {
    await (query.has("rising") ? openRising : openNumbered)(query);
    find("#to-menu").hidden = false;
    find("#to-game").hidden = true;
  } catch (error) {
    showMenu();
    if (!(error instanceof Problem)) throw error;
    // What the coach calls a count, a link calls a sheet.
    const problem = error.message.replace(/\bcount\b/, "sheet");
    toast(t("This link has a mistake. {problem}", { problem }));
  }
}
