/** The classes that a lesson tells apart, each with a colour and a shape of its own. */

import { svg } from "../../shell/web/dom.js";
import { t } from "../../shell/web/texts.js";
import { spelt } from "./numbers.js";

/** Each shape fits a circle of radius 1. */
export const LOOKS = [
  { colour: [47, 111, 208], shape: "M-.9,0a.9,.9 0 1 0 1.8,0a.9,.9 0 1 0 -1.8,0z" },
  { colour: [232, 112, 24], shape: "M0,-1.15L1.05,.8H-1.05z" },
  { colour: [24, 150, 96], shape: "M-.8,-.8H.8V.8H-.8z" },
  { colour: [214, 48, 120], shape: "M0,-1.15L1,0L0,1.15L-1,0z" },
  { colour: [128, 80, 200], shape: "M0,1.15L1.05,-.8H-1.05z" },
  {
    colour: [196, 156, 0],
    shape: "M0,-1.2L.35,-.4L1.15,-.35L.5,.2L.7,1L0,.55L-.7,1L-.5,.2L-1.15,-.35L-.35,-.4z",
  },
  { colour: [0, 160, 184], shape: "M-.4,-1H.4V-.4H1V.4H.4V1H-.4V.4H-1V-.4H-.4z" },
  { colour: [140, 88, 48], shape: "M-1.1,0L0,-1V-.4H1V.4H0V1z" },
  { colour: [112, 168, 16], shape: "M-1,-.9H1L.3,0L1,.9H-1L-.3,0z" },
  { colour: [100, 108, 124], shape: "M-1.1,.5a1.1,1.3 0 0 1 2.2,0z" },
];

/**
 * None for quantities. A single yes-or-no target has two: its least value and its greatest.
 * @param {Parlour.LessonView} lesson
 */
export function classNames({ words, feeds, yes_or_no, coloured, examples }) {
  const named = words[words.length - 1];
  if (named.length > 0 || !yes_or_no || examples[0][2].length > 1) return named;
  const { least, greatest } = feeds[feeds.length - 1];
  return coloured ? [t("Blue"), t("Orange")] : [spelt(least), spelt(greatest)];
}

/**
 * An example's true class, by its place among `classNames`.
 * @param {Parlour.LessonView} lesson
 * @param {import("./trainer.js").Example} example
 */
export function trueClass({ feeds }, [, , [target]]) {
  const { word, greatest } = feeds[feeds.length - 1];
  return word === null ? Number(target === greatest) : target;
}

/**
 * @param {number} kind the class's place
 * @param {boolean} [hollow]
 */
export function mark(kind, hollow = false) {
  const { colour, shape } = LOOKS[kind];
  const ink = `rgb(${colour})`;
  const look = { d: shape, fill: hollow ? "#fff" : ink, stroke: ink, "stroke-width": 0.35 };
  const frame = { class: "mark", viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": true };
  return svg("svg", frame, svg("path", look));
}
