/** Sprinkles, sparks and confetti, all on one canvas that is gone whenever nothing flies. */

import { calm, h } from "./dom.js";

const GRAVITY = 1500;
const SPRINKLES = ["#ff5c8a", "#ffc533", "#3ecf9a", "#56a8ff", "#b98cff", "#ff9345"];

/**
 * @typedef {object} Particle in CSS pixels and seconds
 * @property {"sprinkle" | "dot" | "spark" | "ring"} shape
 * @property {string} colour
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {number} size
 * @property {number} life
 * @property {number} age below 0 while it waits to appear
 * @property {number} weight
 * @property {number} spin
 */

/** @type {Particle[]} */
let flying = [];
const canvas = h("canvas", { class: "particles", "aria-hidden": true });
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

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
  if (flying.length === 0) begin();
  for (let i = 0; i < count; i++) {
    const angle = between(0, 2 * Math.PI);
    const push = speed * between(0.35, 1);
    flying.push({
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

function begin() {
  // Flying things need no sharper picture than this, and a smaller canvas is quicker to draw.
  const density = Math.min(devicePixelRatio, 1.5);
  canvas.width = innerWidth * density;
  canvas.height = innerHeight * density;
  pen.scale(density, density);
  pen.lineCap = "round";
  // Nothing outside an open dialog is drawn over it.
  (document.querySelector("dialog[open]") ?? document.body).append(canvas);
  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    const elapsed = Math.max(0, now - before) / 1000;
    before = now;
    pen.clearRect(0, 0, innerWidth, innerHeight);
    for (const particle of flying) advance(particle, elapsed);
    flying = flying.filter(({ age, life }) => age < life);
    for (const particle of flying) if (particle.age >= 0) draw(particle);
    if (flying.length > 0) requestAnimationFrame(frame);
    else canvas.remove();
  });
}

/**
 * @param {Particle} particle
 * @param {number} seconds
 */
function advance(particle, seconds) {
  particle.age += seconds;
  if (particle.age < 0) return;
  const drag = Math.exp(-2 * seconds);
  particle.dx *= drag;
  particle.dy = particle.dy * drag + GRAVITY * particle.weight * seconds;
  particle.x += particle.dx * seconds;
  particle.y += particle.dy * seconds;
}

/** @param {Particle} particle */
function draw({ shape, colour, x, y, size, age, life, spin }) {
  const spent = age / life;
  const radius = size * (1 - spent ** 3);
  pen.beginPath();
  if (shape === "ring") {
    pen.arc(x, y, size * Math.sqrt(spent), 0, 2 * Math.PI);
    pen.lineWidth = size * 0.15 * (1 - spent);
  } else if (shape === "sprinkle") {
    const [dx, dy] = [Math.cos(spin * (1 + age)) * radius, Math.sin(spin * (1 + age)) * radius];
    pen.moveTo(x - dx, y - dy);
    pen.lineTo(x + dx, y + dy);
    pen.lineWidth = radius;
  } else {
    if (shape === "dot") pen.arc(x, y, radius, 0, 2 * Math.PI);
    else traceSpark(x, y, radius);
    pen.fillStyle = colour;
    pen.fill();
    return;
  }
  pen.strokeStyle = colour;
  pen.stroke();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function traceSpark(x, y, radius) {
  pen.moveTo(x, y - radius);
  pen.quadraticCurveTo(x, y, x + radius, y);
  pen.quadraticCurveTo(x, y, x, y + radius);
  pen.quadraticCurveTo(x, y, x - radius, y);
  pen.quadraticCurveTo(x, y, x, y - radius);
}
