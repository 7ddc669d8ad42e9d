/** What the companion and the numbered puzzles share: no game is stored for either. */

import { call } from "../../../shell/web/call.js";
import { sameRules } from "../pieces.js";

/** @typedef {Parlour.Games["icecream"]["topics"]} Topics */

/**
 * Ask the coach, for as long as it takes. Rejects with a `Problem`.
 * @template {keyof Topics} Topic
 * @param {Topic} topic
 * @param {Omit<Topics[Topic]["question"], "topic">} given
 * @returns {Promise<Topics[Topic]["answer"]>}
 */
export const askCoach = (topic, given) =>
  call("coach", { game: "icecream", question: { topic, ...given } });

/**
 * How a board stands, by the rows on it.
 * @param {import("../pieces.js").Rules} rules
 * @param {import("../pieces.js").Row[]} rows
 * @param {{step?: number, draft?: string, code?: string, given_up?: boolean}} [more]
 */
export function askAbout(rules, rows, more) {
  return askCoach("companion", { ...sameRules(rules), flavours: rules.flavours, rows, ...more });
}

/** The last that were asked for, as a game needs them again at each code. */
const known = { question: "", terms: /** @type {Parlour.TermsView | null} */ (null) };

/** @param {Omit<Parlour.AskTerms, "topic">} options any others are left out */
export async function askTerms({ level, doubles, rules, aside }) {
  const question = JSON.stringify([level, doubles, rules, aside]);
  if (known.terms && known.question === question) return known.terms;
  const terms = await askCoach("terms", { level, doubles, rules, aside });
  Object.assign(known, { question, terms });
  return terms;
}

/**
 * Show one of the page's screens. The table fills the window, and the others scroll.
 * @param {string} id
 */
export function showScreen(id) {
  for (const screen of document.querySelectorAll("main > section")) {
    screen.toggleAttribute("hidden", screen.id !== id);
  }
  document.body.classList.toggle("fitted", id === "table");
}
