/** After a board: the move that lost the clear, the best line, and the move that gave up most. */

import { call } from "../../shell/web/call.js";
import { fill, h } from "../../shell/web/dom.js";
import { enterGame, go, reload } from "../../shell/web/navigation.js";
import { Problem } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";
import { button, openDialog } from "../../shell/web/widgets.js";
import { Demonstration } from "./demonstration.js";
import { remove } from "./rules.js";
import { anotherGo, playPuzzle } from "./starting.js";
import { isPuzzle } from "./words.js";

const HELPED = t("Another go at this board today counts as helped.");

/** @typedef {import("./words.js").View} View */
/**
 * What a part of the review says and shows, and after how many of the moves to practise it.
 * @typedef {{words: string, scenes: import("./demonstration.js").Scene[], kept?: number, chapter?: Parlour.FieldsChapter}} Part
 */

/** @param {import("./words.js").Session} session */
export function openReview(session) {
  const { view, watching } = session;
  const bestLine = once(() => session.ask({ topic: "best_line" }));
  const mayPractise = once(async () => !watching && isFree(view));
  /** @type {Map<string, () => Promise<Part>>} */
  const parts = new Map();
  if (view.left > 0) {
    const review = once(() => session.ask({ topic: "review" }));
    parts.set(t("The clear"), async () => theClear(view, await review()));
  }
  if (!isPuzzle(view)) {
    parts.set(t("Best line"), async () => theBestLine(view, await bestLine()));
    if (view.paths.length > 0)
      parts.set(t("Costliest move"), async () => theCostliestMove(view, await bestLine()));
  }

  const words = h("p", { role: "status" });
  const stage = new Demonstration();
  const onward = h("div", { class: "cluster filling" });
  const note = h("p", { class: "muted small", hidden: true }, HELPED);
  let latest = 0;

  /** @param {() => Promise<Part>} prepare */
  async function show(prepare) {
    const mine = ++latest;
    words.textContent = t("Thinking…");
    stage.still(view.start);
    fill(onward);
    const [part, free] = await Promise.all([prepare(), mayPractise()]).catch(refused);
    if (mine !== latest) return;
    const { scenes, kept, chapter } = part;
    words.textContent = part.words;
    stage.run(...scenes);
    if (scenes.length > 0) note.hidden = !view.may_hint || watching;
    const practise = () => practiseFrom(view, view.paths.slice(0, kept));
    fill(
      onward,
      chapter && !watching && !view.room && !view.rung && chapterButton(chapter),
      free && kept !== undefined && button(t("Practise from here"), practise, { kind: "primary" }),
    );
  }

  // A tap on the part that is chosen plays it again.
  const tabs = [...parts].map(([name, prepare], i) => {
    const onclick = () => void show(prepare);
    const input = h("input", { type: "radio", name: "part", checked: i === 0, onclick });
    return h("label", { class: "choice" }, input, name);
  });
  const choices = h(
    "div",
    { class: "choices", role: "radiogroup", "aria-label": t("Review") },
    tabs,
  );
  const content = [choices, words, stage.element, onward, note];
  openDialog(t("Review"), h("div", { class: "stack tight fields-review" }, content));
  return show([...parts.values()][0]);
}

/**
 * A question that has been answered is not asked again.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 */
function once(ask) {
  /** @type {Answer | undefined} */
  let answer;
  return async () => (answer ??= await ask());
}

/**
 * @param {unknown} error
 * @returns {[Part, boolean]}
 */
function refused(error) {
  if (!(error instanceof Problem)) throw error;
  return [{ words: error.message, scenes: [] }, false];
}

/**
 * @param {View} view
 * @param {Parlour.BoardReview} review
 * @returns {Part}
 */
function theClear(view, { words, clearable_until: kept, solution, why }) {
  if (kept === null) return { words, scenes: [] };
  const [board, played] = [boardAfter(view, kept), view.paths[kept]];
  /** @type {Part["scenes"]} */
  const scenes = [{ board, paths: solution, verdict: "right" }];
  if (played)
    scenes.unshift({ board, paths: [played], marks: why?.cells, verdict: why && "wrong" });
  return { words, scenes, kept, chapter: why?.chapter ?? view.missed };
}

/**
 * @param {View} view
 * @param {Parlour.BestLine} line
 * @returns {Part}
 */
const theBestLine = (view, { words, paths }) => ({
  words,
  scenes: [{ board: view.start, paths, verdict: "right" }],
});

/**
 * @param {View} view
 * @param {Parlour.BestLine} line
 * @returns {Part}
 */
function theCostliestMove(view, { costliest: { words, move, better } }) {
  if (move === null) return { words, scenes: [] };
  const board = boardAfter(view, move);
  /** @type {Part["scenes"]} */
  const scenes = [
    { board, paths: [view.paths[move]], verdict: "wrong" },
    { board, paths: better, verdict: "right" },
  ];
  return { words, scenes, kept: move };
}

/**
 * @param {View} view
 * @param {number} moves
 */
const boardAfter = ({ start, paths }, moves) =>
  paths.slice(0, moves).reduce((board, path) => remove(board, path).board, start);

/**
 * A racer who went off to practise would miss the next round.
 * @param {import("./words.js").View} view
 */
async function isFree({ room }) {
  if (!room) return true;
  const { kind, status } = await call("see_room", { code: room });
  return kind !== "race" || status === "over";
}

/**
 * In the same game if its moves can be taken back, and otherwise in another go at its board.
 * @param {import("./words.js").View} view
 * @param {string[][]} paths
 */
async function practiseFrom(view, paths) {
  const game = view.can_undo ? view : await anotherGo(view, { practice: true });
  /** @type {import("../../shell/web/session.js").Action[]} */
  const actions = paths.map((path) => ({ path }));
  if (game.can_undo) actions.unshift({ retry: true });
  for (const [i, action] of actions.entries()) {
    await call("move", { id: game.id, turn: game.turn + i, action });
  }
  if (game === view) await reload();
  else if (view.room) await go(`rooms/${view.room}/fields/practice?id=${game.id}`);
  else await enterGame(game);
}

/** @param {Parlour.FieldsChapter} chapter */
const chapterButton = ({ title, first }) =>
  button(t("Learn: {idea}", { idea: title }), () => playPuzzle(first), { icon: "puzzle" });
