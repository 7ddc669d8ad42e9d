/** The first three places, and everybody who shares one of them. */

import { h } from "../../shell/web/dom.js";
import { tn } from "../../shell/web/texts.js";
import { icon } from "../../shell/web/widgets.js";
import { nameOf } from "./words.js";

const STEPS = 3;
const NAMES_ON_STEP = 4;

/** @param {Parlour.PlaceView[]} standings best first */
export function podiumSteps(standings) {
  const scorers = standings.filter(({ score, place }) => score > 0 && place <= STEPS);
  const places = [...new Set(scorers.map(({ place }) => place))];
  return places.map((place) => {
    const sharing = scorers.filter((player) => player.place === place);
    const named = sharing.length > NAMES_ON_STEP ? sharing.slice(0, NAMES_ON_STEP - 1) : sharing;
    const others = sharing.length - named.length;
    return h(
      "li",
      {},
      place === 1 && icon("trophy"),
      named.map((placed) => h("bdi", {}, nameOf(placed))),
      others > 0 && h("small", {}, tn("and {n} more", "and {n} more", others)),
      h(
        "p",
        { class: "step" },
        h("b", {}, place),
        h("span", {}, tn("{n} point", "{n} points", sharing[0].score)),
      ),
    );
  });
}
