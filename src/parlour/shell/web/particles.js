/** Sprinkles, sparks and confetti, all on one canvas that is gone whenever nothing flies. */

import { calm, h, topLayer } from "./dom.js";
import { flightOn } from "./flight.js";

/** @typedef {import("./flight.js").Particle} Particle */

const SPRINKLES = ["#ff5c8a", "#ffc533", "#3ecf9a", "#56a8ff", "#b98cff", "#ff9345"];
/** Milliseconds for which the canvas outstays the last particle, as the worker may lag. */
const LINGERING = 300;

const canvas = h("canvas", { class: "particles", "aria-hidden": true });
const fly = startFlight();
/** Those that will take off together. @type {Particle[]} */
const thrown = [];
let landsAt = 0;
let timer = 0;

/** @returns {(thrown: import("./flight.js").Throw) => void} */
function startFlight() {
  // WebKit crashes now and then while a worker draws on one of the page's canvases.
  const isWebKit = navigator.vendor.startsWith("Apple");
  if (isWebKit || !canvas.transferControlToOffscreen) return flightOn(canvas);
  const worker = new Worker(new URL("flight-worker.js", import.meta.url), { type: "module" });
  const surface = canvas.transferControlToOffscreen();
  worker.postMessage(surface, [surface]);
  return (thrown) => worker.postMessage(thrown);
}

/**
 * @param {number} low
 * @param {number} high
 */
const between = (low, high) => low + Math.random() * (high - low);

/**
 * Throw particles out from a point of the window.
 * @param {number} x
 * @param {number} y
 * @param {{count: number, size: number, speed?: number, shape?: Particle["shape"],
 *   colours?: string[], after?: number, life?: number, weight?: number}} options
 */
export function scatter(x, y, options) {
  if (calm()) return;
  const { count, size, speed = 0, shape = "sprinkle", colours = SPRINKLES } = options;
  const { after = 0, life = 0.55, weight = shape === "ring" ? 0 : 1 } = options;
  if (thrown.length === 0) {
    // Asked for now, as it would force a layout once the move has changed the page.
    const size = { width: innerWidth, height: innerHeight };
    queueMicrotask(() => launch(size));
  }
  for (let i = 0; i < count; i++) {
    const angle = between(0, 2 * Math.PI);
    const push = speed * between(0.35, 1);
    thrown.push({
      shape,
      colour: colours[Math.floor(between(0, colours.length))],
      x,
      y,
      dx: Math.cos(angle) * push,
      dy: Math.sin(angle) * push - speed / 2,
      size: size * between(0.75, 1.25),
      life: life * between(0.8, 1.2),
      age: -after,
      weight,
      spin: between(-9, 9),
    });
  }
}

export function confetti() {
  const speed = Math.min(innerWidth, innerHeight) * 1.3;
  [0.5, 0.2, 0.8].forEach((across, i) => {
    const burst = { count: 45, size: 6, speed, after: i * 0.18, life: 1.6, weight: 0.5 };
    scatter(innerWidth * across, innerHeight * 0.35, burst);
  });
}

/** @param {{width: number, height: number}} size of the window */
function launch(size) {
  const particles = thrown.splice(0);
  // Flying things need no sharper picture than this, and a smaller canvas is quicker to draw.
  const density = Math.min(devicePixelRatio, 1.5);
  fly({ particles, ...size, density });
  if (canvas.parentNode !== topLayer()) topLayer().append(canvas);
  const now = performance.now();
  landsAt = Math.max(landsAt, ...particles.map(({ age, life }) => now + 1000 * (life - age)));
  clearTimeout(timer);
  timer = setTimeout(() => canvas.remove(), landsAt - now + LINGERING);
}
