/** How often a pupil made a game's commonest fault, week by week. */

import { h, svg } from "../../../shell/web/dom.js";
import { t } from "../../../shell/web/texts.js";
import { shortDay } from "../dates.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 120, 44, 14, 10, 24];

/** @param {Parlour.Trend} trend */
export function trendCard({ fault, points, change, verdict }) {
  return h(
    "section",
    { class: "card stack tight", "data-change": change },
    h("h2", {}, fault),
    chart(points),
    h("p", {}, verdict),
  );
}

/** @param {Parlour.TrendPoint[]} weeks */
function chart(weeks) {
  const x = (/** @type {number} */ week) =>
    LEFT + (WIDTH - LEFT - RIGHT) * (weeks.length > 1 ? week / (weeks.length - 1) : 0.5);
  const y = (/** @type {number} */ share) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - share);
  const dots = weeks.flatMap(({ day, slips, chances }, week) => {
    const label = t("{day}: {slips} of {chances}", { day: shortDay(day), slips, chances });
    return chances > 0 ? { cx: x(week), cy: y(slips / chances), label } : [];
  });
  const rules = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "rule", d: `M${LEFT - 6} ${y(share)}H${WIDTH}` }),
    svg("text", { x: LEFT - 10, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
  ]);
  const ends = [...new Set([0, weeks.length - 1])].map((week) => {
    const anchor = weeks.length === 1 ? "middle" : week === 0 ? "start" : "end";
    return svg(
      "text",
      { x: x(week), y: HEIGHT - 4, "text-anchor": anchor },
      shortDay(weeks[week].day),
    );
  });
  const described = { role: "img", "aria-label": dots.map(({ label }) => label).join("; ") };
  return svg(
    "svg",
    { class: "trend", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, ...described },
    rules,
    ends,
    svg("polyline", { points: dots.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    dots.map(({ cx, cy, label }) => svg("circle", { cx, cy, r: 4 }, svg("title", {}, label))),
  );
}
