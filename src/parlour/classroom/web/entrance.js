/** Making a room, or choosing the next game of one. */

import { call } from "../../shell/web/call.js";
import { find, onTap } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { go } from "../../shell/web/navigation.js";
import { readOptions } from "../../shell/web/options.js";
import { Draft } from "./draft.js";
import { listMyRooms } from "./mine.js";
import { offerPuzzles, puzzleOf } from "./raced-puzzle.js";

export function show() {
  /** @type {HTMLFormElement} */
  const make = find("#make");
  /** @type {HTMLInputElement | null} */
  const name = document.querySelector("#name");
  /** @type {NodeListOf<HTMLFormElement>} */
  const plans = document.querySelectorAll("form[data-kind]");
  const { changing, racing } = make.dataset;
  const draft = new Draft("plan", changing || racing);

  const chosen = () => find(`#${new FormData(make).get("plan")}`);

  function showChosen() {
    for (const plan of plans) {
      plan.hidden = plan !== chosen();
      find(".options", plan).hidden = Boolean(puzzleOf(plan));
    }
  }

  async function submit() {
    const { kind, game } = /** @type {{kind: "race" | "match", game: string}} */ (chosen().dataset);
    const [picked, puzzle] = [readOptions(chosen()), puzzleOf(chosen())];
    const { game: _, ...options } = puzzle ? { ...puzzle, rounds: picked.rounds } : picked;
    const room = changing
      ? await call("change_game", { code: changing, kind, game, options })
      : await makeRoom(kind, { game, ...options });
    draft.drop();
    await go(`rooms/${room.code}`);
  }

  /**
   * @param {"race" | "match"} kind
   * @param {Record<string, unknown>} plan
   */
  function makeRoom(kind, plan) {
    if (!name) return call("make_room", { kind, plan: { ...plan, class: racing } });
    /** @type {HTMLInputElement} */
    const watches = find('[name="watches"]');
    remember("room-name", name.value);
    return call("make_room", { kind, name: name.value, plays: !watches.checked, plan });
  }

  if (name) name.value ||= recall("room-name", "");
  if (name) listMyRooms(find("#my-rooms"));
  draft.keep(make);
  onTap(make, submit);
  for (const form of [make, ...plans]) form.addEventListener("input", showChosen);
  for (const plan of plans) {
    draft.keep(plan);
    if (plan.querySelector(".raced-puzzle")) offerPuzzles(plan);
    onTap(plan, () => make.requestSubmit());
    import(`../../${plan.dataset.game}/web/options.js`).then(({ enliven }) => {
      enliven(find(".options", plan));
      // A game may have set defaults of its own.
      draft.restore(plan);
    });
  }
  showChosen();
}
