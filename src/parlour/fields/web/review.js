/** After a board: the move that lost the clear and why, a better one, and a retry from there. */

import { call } from "../../shell/web/call.js";
import { fill, h } from "../../shell/web/dom.js";
import { enterGame, go, reload } from "../../shell/web/navigation.js";
import { complain } from "../../shell/web/problem.js";
import { t } from "../../shell/web/texts.js";
import { button, openDialog } from "../../shell/web/widgets.js";
import { chapterButton } from "./chapters.js";
import { Demonstration } from "./demonstration.js";
import { remove } from "./rules.js";
import { anotherGo } from "./starting.js";

/** @param {import("./words.js").Session} session */
export async function openReview(session) {
  const { view } = session;
  const words = h("p", { role: "status" }, t("Thinking…"));
  const content = h("div", { class: "stack tight fields-review" }, words);
  const dialog = openDialog(t("Review"), content);
  /** @type {Parlour.BoardReview} */
  let review;
  let mayPractise;
  try {
    [review, mayPractise] = await Promise.all([
      session.ask({ topic: "review" }),
      !session.watching && isFree(view),
    ]);
  } catch (error) {
    dialog.close();
    return complain(error);
  }
  const { clearable_until, solution, why } = review;
  words.textContent = review.words;
  if (clearable_until === null) return;

  const [kept, played] = [view.paths.slice(0, clearable_until), view.paths[clearable_until]];
  const board = kept.reduce((before, path) => remove(before, path).board, view.start);
  const stage = new Demonstration();
  stage.still(board, played ?? solution[0]);
  if (why) stage.tray.point(beforeFalling(why.cells, remove(board, played).falls));
  const showPlayed = () => {
    stage.run({ board, paths: [played], marks: why?.cells, verdict: why && "wrong" });
  };
  const showBetter = () => {
    stage.run({ board, paths: solution, verdict: "right" });
  };
  const buttons = [
    played && button(t("Your move"), showPlayed, { icon: "eye" }),
    button(t("A better way"), showBetter, { icon: "play" }),
  ];
  const ownGame = !session.watching && !view.room;
  const onward = [
    why && ownGame && !view.rung && chapterButton(why.chapter),
    mayPractise &&
      button(t("Practise from here"), () => practiseFrom(view, kept), { kind: "primary" }),
  ];
  const note = t("Another go at this board today counts as helped.");
  fill(
    content,
    words,
    stage.element,
    h("div", { class: "cluster filling" }, buttons, onward),
    view.may_hint && !session.watching && h("p", { class: "muted small" }, note),
  );
}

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
 * Where cells were before a move.
 * @param {string[]} cells
 * @param {Map<string, number>} falls
 */
const beforeFalling = (cells, falls) =>
  cells.map((cell) => cell[0] + (Number(cell.slice(1)) + (falls.get(cell) ?? 0)));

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
