/** The error against the steps done, on a scale where each line is a tenth of the one above. */

import { fill, find, h, svg } from "../../shell/web/dom.js";
import { number, t } from "../../shell/web/texts.js";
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
  const span = Math.min(WINDOW, trainer.trainedOn);
  const count = Math.min(done, POINTS);
  const steps = Array.from(
    { length: count + 1 },
    (_, i) => count && Math.round((i * done) / count),
  );
  const { start } = trainer;
  /**
   * @param {number[]} errors
   * @param {number} first the mean error before training, which stands in for steps before it
   */
  const meansOf = (errors, first) =>
    steps.map((step) => {
      const latest = errors.slice(Math.max(0, step + 1 - span), step + 1);
      return step === 0 ? first : first + ((mean(latest) - first) * latest.length) / span;
    });
  const trained = meansOf([...trainer.errors, trainer.value("E")], start[0]);
  const held = trainer.lesson.held_out ? meansOf([...trainer.tests, trainer.test], start[1]) : [];
  const powerOf = (/** @type {number} */ error) => Math.log10(Math.max(error, FLOOR));
  const powers = [...trained, ...held].map(powerOf);
  const high = Math.ceil(Math.max(...powers));
  const low = Math.min(Math.floor(Math.min(...powers)), high - (held.length > 0 ? 1 : 2));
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
  /** @param {number[]} errors */
  const curveOf = (errors) => errors.map((e, i) => `${x(steps[i])},${y(powerOf(e))}`).join(" ");
  const curve = curveOf(trained);
  const [from, to] = [trained[0], trained[count]].map((error) => digits(error, 3));
  let label = t("Chart of the error: {from} at the start, {to} now.", { from, to });
  if (held.length > 0) {
    label += ` ${t("On the examples held out it is {error}.", { error: digits(held[count], 3) })}`;
  }
  find("#chart-key").hidden = held.length === 0;
  fill(
    find("#chart"),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      grid,
      svg("polygon", { points: `${LEFT},${BOTTOM} ${curve} ${x(done)},${BOTTOM}` }),
      svg("polyline", { points: curve }),
      held.length > 0 && svg("polyline", { class: "held", points: curveOf(held) }),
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
