/** After a board: the move that lost the clear and why, a better one, and a retry from there. */

import { gamePath } from "../shell/addresses.js";
import { call } from "../shell/call.js";
import { fill, h } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { complain } from "../shell/problem.js";
import { t } from "../shell/texts.js";
import { button, openDialog } from "../shell/widgets.js";
import { chapterButton } from "./chapters.js";
import { Demonstration } from "./demonstration.js";
import { remove } from "./rules.js";
import { sameBoard } from "./words.js";

/** @param {import("./words.js").Session} session */
export async function openReview(session) {
  const { view } = session;
  const words = h("p", { role: "status" }, t("Thinking…"));
  const content = h("div", { class: "stack tight fields-review" }, words);
  const dialog = openDialog(t("Review"), content);
  /** @type {Parlour.BoardReview} */
  let review;
  try {
    review = await session.ask({ topic: "review" });
  } catch (error) {
    dialog.close();
    return complain(error);
  }
  const { clearable_until, solution, why } = review;
  words.textContent = verdict(review, view.paths.length);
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
    !session.watching &&
      button(t("Practise from here"), () => practiseFrom(view, kept), { kind: "primary" }),
  ];
  fill(content, words, stage.element, h("div", { class: "cluster filling" }, buttons, onward));
}

/**
 * @param {Parlour.BoardReview} review
 * @param {number} played
 */
function verdict({ lost_at, clearable_until, why }, played) {
  if (clearable_until === null) return t("The solver found no way to clear this board at all.");
  if (lost_at !== null) {
    const move = t("Move {move}, marked here, lost the clear.", { move: lost_at + 1 });
    return `${move} ${why?.words}`;
  }
  if (clearable_until === played)
    return t("The board could still be cleared from where you stopped.");
  return t(
    "Before move {move}, marked here, the board could still be cleared. After it, the solver found no way.",
    { move: clearable_until + 1 },
  );
}

/**
 * Where cells were before a move.
 * @param {string[]} cells
 * @param {Map<string, number>} falls
 */
const beforeFalling = (cells, falls) =>
  cells.map((cell) => cell[0] + (Number(cell.slice(1)) + (falls.get(cell) ?? 0)));

/**
 * @param {import("./words.js").View} view
 * @param {string[][]} paths
 */
async function practiseFrom(view, paths) {
  const options = { ...sameBoard(view), practice: true };
  const started = await call("start", { game: "fields", options });
  for (const [turn, path] of paths.entries()) {
    await call("move", { id: started.id, turn, action: { path } });
  }
  await go(gamePath(started));
}
