/** After a board: the move that lost the clear, a solution to watch, and a retry from there. */

import { gamePath } from "../shell/addresses.js";
import { call } from "../shell/call.js";
import { fill, h, pause } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { complain } from "../shell/problem.js";
import { t } from "../shell/texts.js";
import { button, openDialog } from "../shell/widgets.js";
import { remove } from "./rules.js";
import { Tray } from "./tray.js";
import { sameBoard } from "./words.js";

/** @typedef {{lost_at: number | null, clearable_until: number, solution: string[][]}} Review */

/** Milliseconds for which a path is shown before it goes, and for the fall after it. */
const LOOK = 900;
const SETTLE = 650;

/** @param {import("./words.js").Session} session */
export async function openReview(session) {
  const { view } = session;
  const content = h(
    "div",
    { class: "stack fields-review" },
    h("p", { role: "status" }, t("Thinking…")),
  );
  const dialog = openDialog(t("Review"), content);
  /** @type {Review} */
  let review;
  try {
    review = await session.ask({ topic: "review" });
  } catch (error) {
    dialog.close();
    return complain(error);
  }
  const kept = view.paths.slice(0, review.clearable_until);
  const position = kept.reduce((board, path) => remove(board, path).board, view.start);
  const tray = new Tray();
  tray.show(position, false);
  tray.ribbon.hint(review.lost_at === null ? [] : view.paths[review.lost_at]);

  let showing = 0;
  const watch = async () => {
    const mine = ++showing;
    /** @param {number} milliseconds */
    const stillOn = async (milliseconds) => {
      await pause(milliseconds);
      return mine === showing && dialog.open && dialog.isConnected;
    };
    tray.show(position, false);
    for (const path of review.solution) {
      tray.ribbon.hint(path);
      if (!(await stillOn(LOOK))) return;
      tray.play(path);
      if (!(await stillOn(SETTLE))) return;
    }
  };
  const retry = () => practiseFrom(view, kept);
  content.children[0].textContent = verdict(review, view.paths.length);
  const buttons = [
    button(t("Watch a solution"), watch, { icon: "play" }),
    button(t("Practise from here"), retry, { kind: "primary" }),
  ];
  fill(content, content.children[0], tray.element, h("div", { class: "cluster filling" }, buttons));
}

/**
 * @param {Review} review
 * @param {number} played
 */
function verdict({ lost_at, clearable_until }, played) {
  if (lost_at !== null) {
    return t("Move {move}, marked here, lost the clear. Before it there was a way.", {
      move: lost_at + 1,
    });
  }
  if (clearable_until === played)
    return t("The board could still be cleared from where you stopped.");
  return t(
    "Before move {move} the board could still be cleared. After it, the solver found no way.",
    {
      move: clearable_until + 1,
    },
  );
}

/**
 * @param {import("./words.js").View} view
 * @param {string[][]} paths
 */
async function practiseFrom(view, paths) {
  const { game, ...options } = { ...sameBoard(view), practice: true };
  const { id } = await call("start", { game, options });
  for (const [turn, path] of paths.entries()) await call("move", { id, turn, action: { path } });
  await go(gamePath({ id, game }));
}
