/** The page that sets up a game. It remembers the last choices. */

import { call } from "../../shell/web/call.js";
import { find, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { startGame } from "../../shell/web/navigation.js";
import { readOptions, writeOptions } from "../../shell/web/options.js";
import { tn } from "../../shell/web/texts.js";
import { forgetLesson } from "./guide.js";
import { enliven } from "./options.js";
import { Players } from "./players.js";
import { bestName } from "./words.js";

export const load = () => call("me");

/** @param {import("../../shell/web/session.js").Me} me */
export function show({ best }) {
  if (new URLSearchParams(location.search).has("lesson")) {
    forgetLesson();
    startGame({ game: "icecream" }, { replace: true });
  }
  const options = find("#options");
  writeOptions(options, recall("icecream.options", {}));
  enliven(options);
  const players = recall("icecream.players", [{ name: null, computer: null }]);
  const seats = new Players(players, recall("icecream.first", 0), keepChoices);

  function keepChoices() {
    remember("icecream.options", readOptions(options));
    remember("icecream.players", seats.players);
    remember("icecream.first", seats.first);
  }
  options.addEventListener("change", keepChoices);

  function showBests() {
    const { doubles } = readOptions(options);
    for (const line of options.querySelectorAll("[data-level]")) {
      const points = best[bestName({ level: line.getAttribute("data-level") ?? "", doubles })];
      line.textContent =
        points === undefined ? "" : tn("Best: {n} point", "Best: {n} points", points);
    }
  }
  options.addEventListener("change", showBests);
  showBests();

  onTap("#new-game", () => {
    const chosen = readOptions(options);
    return startGame({ game: "icecream", ...chosen, players: seats.players, first: seats.first });
  });
}
