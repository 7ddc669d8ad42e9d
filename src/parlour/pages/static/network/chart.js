/** The error against the steps done, on a scale where each line is a tenth of the one above. */

import { fill, find, h, svg } from "../shell/dom.js";
import { number, t } from "../shell/texts.js";
import { digits } from "./numbers.js";
import { mean } from "./trainer.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 160, 56, 312, 8, 138];
const POINTS = 160;
const LINES = 5;
// As in the workbook: with many examples the error jumps about, so its running mean is drawn.
const WINDOW = 500;
const FLOOR = 1e-12;

/** @param {import("./trainer.js").Trainer} trainer */
export function showChart(trainer) {
  const { done } = trainer;
  const errors = [...trainer.errors, trainer.value("E")];
  const span = Math.min(WINDOW, trainer.trainedOn);
  const count = Math.min(done, POINTS);
  const points = Array.from({ length: count + 1 }, (_, i) => {
    const step = count && Math.round((i * done) / count);
    return { step, error: mean(errors.slice(Math.max(0, step + 1 - span), step + 1)) };
  });
  const powers = points.map(({ error }) => Math.log10(Math.max(error, FLOOR)));
  const high = Math.ceil(Math.max(...powers));
  const low = Math.min(Math.floor(Math.min(...powers)), high - 2);
  const last = Math.max(done, 10);
  const x = (/** @type {number} */ step) => LEFT + ((RIGHT - LEFT) * step) / last;
  const y = (/** @type {number} */ power) => TOP + ((BOTTOM - TOP) * (high - power)) / (high - low);

  const grid = [];
  for (let power = high; power >= low; power -= Math.ceil((high - low) / LINES)) {
    grid.push(
      svg("path", { class: "grid", d: `M${LEFT},${y(power)}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: y(power) + 4, "text-anchor": "end" }, tick(power)),
    );
  }
  const curve = points.map(({ step }, i) => `${x(step)},${y(powers[i])}`).join(" ");
  const [from, to] = [points[0], points[count]].map(({ error }) => digits(error, 3));
  const label = t("Chart of the error: {from} at the start, {to} now.", { from, to });
  fill(
    find("#chart"),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      grid,
      svg("polygon", { points: `${LEFT},${BOTTOM} ${curve} ${x(done)},${BOTTOM}` }),
      svg("polyline", { points: curve }),
      svg("circle", { cx: x(done), cy: y(powers[count]), r: 4 }),
      svg("text", { x: LEFT, y: HEIGHT - 5 }, "0"),
      svg("text", { x: RIGHT, y: HEIGHT - 5, "text-anchor": "end" }, number(last)),
    ),
    done === 0 && h("p", { class: "muted" }, t("Run some steps, and watch the error fall.")),
  );
}

/** @param {number} power */
const tick = (power) =>
  Math.abs(power) > 5 ? `1E${power}`.replace("-", "−") : digits(10 ** power, 1);
