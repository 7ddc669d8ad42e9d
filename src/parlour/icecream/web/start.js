/** The page that sets up a game. It remembers the last choices. */

import { call } from "../../shell/web/call.js";
import { find, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { startGame } from "../../shell/web/navigation.js";
import { readOptions, writeOptions } from "../../shell/web/options.js";
import { tn } from "../../shell/web/texts.js";
import { forgetLesson } from "./guide.js";
import { enliven, offer } from "./options.js";
import { Players } from "./players.js";

/**
 * @param {string | null} level
 * @param {{doubles?: boolean, devilish?: boolean}} options
 */
const bestName = (level, { doubles, devilish }) =>
  `icecream.${level}${doubles ? ".doubles" : ""}${devilish ? ".devilish" : ""}`;

export const load = () =>
  Promise.all([
    call("me"),
    call("choices", { game: "icecream" }),
    call("profiles", { include: "levels" }),
  ]);

/** @param {[Parlour.Me, Parlour.IceCreamChoices, Parlour.ProfileView[]]} loaded */
export function show([{ best }, { level }, profiles]) {
  if (new URLSearchParams(location.search).has("lesson")) {
    forgetLesson();
    startGame({ game: "icecream", level: level === "junior" ? level : "easy" }, { replace: true });
  }
  const options = find("#options");
  writeOptions(options, recall("icecream.options", { level }));
  enliven(options);
  const seats = new Players(profiles, keepChoices);

  // The devilish setter takes the computer's place, so it plays only against one who is alone.
  const offerDevil = () => offer(find('[name="devilish"]'), seats.players.length === 1);
  offerDevil();

  function keepChoices() {
    offerDevil();
    showBests();
    remember("icecream.options", readOptions(options));
  }
  options.addEventListener("change", keepChoices);

  function showBests() {
    const chosen = readOptions(options);
    for (const line of options.querySelectorAll("[data-level]")) {
      const points = best[bestName(line.getAttribute("data-level"), chosen)];
      line.textContent =
        points === undefined ? "" : tn("Best: {n} point", "Best: {n} points", points);
    }
  }
  showBests();

  onTap("#new-game", () => {
    const [chosen, { levels, first }] = [readOptions(options), seats];
    const terms = levels ? { levels, rounds: chosen.rounds } : chosen;
    return startGame({ game: "icecream", ...terms, players: seats.seated, first });
  });
}
