/** Numbered puzzles and worksheets. The address names each, so it can be reloaded, shared and printed. */

import { link } from "../../../shell/web/addresses.js";
import { fill, find, h, onTap, shake } from "../../../shell/web/dom.js";
import { recall, remember } from "../../../shell/web/memory.js";
import { go, rewrite } from "../../../shell/web/navigation.js";
import { announce, toast } from "../../../shell/web/notices.js";
import { readOptions, writeOptions } from "../../../shell/web/options.js";
import { confetti } from "../../../shell/web/particles.js";
import { complain, Problem } from "../../../shell/web/problem.js";
import { share } from "../../../shell/web/share.js";
import { cheer, grumble } from "../../../shell/web/sound.js";
import { t } from "../../../shell/web/texts.js";
import { button } from "../../../shell/web/widgets.js";
import { Desk, outcomeCard } from "../desk.js";
import { explainRow } from "../explain.js";
import { sayRepeats } from "../pieces.js";
import { shelf } from "../shelf.js";
import { puzzleName } from "../words.js";
import { CHECK, Hints } from "./hints.js";
import { askAbout, askCoach, askTerms, showScreen } from "./screens.js";
import { showWorksheet } from "./worksheet.js";

const CHOICES = "icecream.puzzles";
const ON_A_PAGE = 6;
/** The answer to each puzzle that was checked last. */
const answers = shelf("icecream.answers");

/** @type {Record<string, string>} */
const GRADES = { gentle: t("Gentle"), tricky: t("Tricky"), fiendish: t("Fiendish") };

/** @typedef {Parlour.PuzzleSheet & Parlour.TermsView} Batch */

/** @param {Batch} batch */
const kindOf = (batch) => `${batch.title} · ${GRADES[batch.puzzles[0].grade]}`;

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
  const choices = { level: batch.level, doubles: batch.doubles, grade };

  /** @type {import("./hints.js").Source["ask"]} */
  const ask = async (step, draft) => (await askAbout(rules, rows, { step, draft })).hint;

  function begin() {
    // The menu offers this number until the puzzle is solved, so that Play carries it on.
    remember(CHOICES, { ...choices, seed });
    desk.show({ rows, phase: "setting", notes: here });
    const task = h("b", {}, t("Only one code fits these rows. Build it on the stand."));
    desk.note.show("task", [h("p", {}, task, " ", sayRepeats(batch))]);
  }

  /** @param {string} answer */
  async function check(answer) {
    answers.put(here, [...answer]);
    if (answer === code) {
      cheer();
      confetti();
    } else {
      grumble();
      shake(find(".stand"));
    }
    await judge(answer);
  }

  /** @param {string} answer */
  async function judge(answer) {
    if (answer === code) return solved();
    const hint = await ask(CHECK, answer);
    if (!hint || desk.draft.text !== answer) return;
    const { text, rows: cited } = hint;
    const words = h("p", {}, h("b", {}, t("Not yet.")), " ", text);
    desk.note.show("check", [words], { rows: cited.map((row) => row - 1), broken: true });
  }

  function solved() {
    const next = address({ ...batch, grade, seed: seed + 1 });
    const again = () => {
      answers.put(here, []);
      desk.draft.copy(Array(rules.length).fill(""));
      begin();
    };
    const actions = [
      button(t("Try again"), again, { icon: "retry", kind: "square" }),
      button(t("Challenge a friend"), () => share(link(here)), { icon: "share", kind: "square" }),
      button(t("Next puzzle"), next, { kind: "primary" }),
    ];
    desk.note.close();
    desk.show({ rows, phase: "revealed", code }, outcomeCard(t("Solved!"), [], actions));
    announce(t("Solved!"));
    remember(CHOICES, choices);
  }

  /** @param {number} row */
  async function explain(row) {
    desk.note.show("row", await explainRow({ ...batch, rows }, row), { rows: [row] });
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
  desk.draft.begin(rules.length, here);
  begin();
  const checked = answers.take(here, rules.length).join("");
  if (checked) judge(checked).catch(complain);
}

function showMenu() {
  const form = find("#choices");
  /** @type {HTMLInputElement} */
  const number = find("#seed");
  const kept = recall(CHOICES, /** @type {{seed?: number}} */ ({}));
  writeOptions(form, kept);
  number.value = String(kept.seed ?? "");
  // One that was left unsolved is carried on from here.
  find("#numbered").toggleAttribute("open", kept.seed !== undefined);
  const chosen = () => {
    const { level, doubles, grade } = readOptions(form);
    return { level, doubles, grade, seed: number.value ? Number(number.value) : undefined };
  };
  form.addEventListener("input", () => remember(CHOICES, chosen()));
  onTap(form, (event) => {
    const sheet = event.submitter?.id === "worksheet" ? ON_A_PAGE : undefined;
    return go(address({ ...chosen(), sheet }));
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
  const [sheet, terms] = await Promise.all([askCoach("puzzles", given), askTerms(given)]);
  /** @type {Batch} */
  const batch = { ...sheet, ...terms };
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
async function exercise({ level, rules, flavours }, { rows, code, seed }) {
  const guesses = rows.map(({ guess }) => guess);
  const reasoning = rules.repeats === "none" ? await askCoach("key", { level, code, guesses }) : [];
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

/** Shows what the address names, or else the menu. */
export async function showNumbered() {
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
