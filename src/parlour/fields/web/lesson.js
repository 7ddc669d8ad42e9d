/** Three guided moves on a small tray, before the first puzzle or clock. */

import { fill, h } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { cheer } from "../../shell/web/sound.js";
import { t } from "../../shell/web/texts.js";
import { aloudButton, button, icon, openDialog } from "../../shell/web/widgets.js";
import { isFoul } from "./rules.js";
import { markTaught } from "./taught.js";
import { Tray } from "./tray.js";

const BOARD = [".....", "BB...", "AAAA.", "BCCCC", "BBCCC"];
const STEPS = [
  { words: t("Draw a line through the four hearts."), path: ["a3", "b3", "c3", "d3"] },
  {
    words: t("Paths may bend, and longer ones earn more. Take all the rings."),
    path: ["b2", "c2", "c1", "d1", "d2", "e2", "e1"],
  },
  {
    words: t("Sweets fall, and meet new neighbours. Clear the board!"),
    path: ["a3", "a2", "a1", "b1", "b2"],
  },
];

/** @returns {Promise<boolean>} whether to go on to the game */
export function teach() {
  let step = 0;
  const words = h("p");
  const tray = new Tray({
    onMove(cells) {
      const wanted = STEPS[step].path;
      const right = cells.length === wanted.length && wanted.every((cell) => cells.includes(cell));
      if (right || isFoul(tray.grid.board, cells)) tray.play(cells);
      if (right) step++;
      say(right ? "" : t("Follow the dots."));
    },
  });
  const go = button(t("Skip"), () => dialog.close("play"));
  const task = h("div", { class: "lesson-words" }, words, aloudButton());
  const dialog = openDialog(t("How to play"), task, tray.element, go);
  dialog.classList.add("lesson");
  tray.show(BOARD, true);
  say("");

  /** @param {string} correction */
  function say(correction) {
    const done = step === STEPS.length;
    words.textContent = done
      ? t("That is all there is to it!")
      : `${correction} ${STEPS[step].words}`;
    announce(words.textContent, !done && STEPS[step].path.join(", "));
    if (!done) return tray.ribbon.hint(STEPS[step].path);
    cheer();
    fill(go, icon("play"), h("span", {}, t("Play")));
    go.classList.add("primary");
    go.focus();
  }

  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const goesOn = dialog.returnValue === "play";
      if (goesOn || step > 0) markTaught();
      resolve(goesOn);
    });
  });
}
