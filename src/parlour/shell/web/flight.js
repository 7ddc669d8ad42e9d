/** Moves particles and draws them on a canvas, in a worker or on the page. */

const GRAVITY = 1500;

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

/** @typedef {{particles: Particle[], width: number, height: number, density: number}} Throw */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @returns {(thrown: Throw) => void}
 */
export function flightOn(canvas) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  /** @type {Particle[]} */
  let flying = [];

  /** @param {Throw} first */
  function begin({ width, height, density }) {
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.lineCap = "round";
    let before = Number.POSITIVE_INFINITY;
    requestAnimationFrame(function frame(now) {
      const elapsed = Math.max(0, now - before) / 1000;
      before = now;
      pen.clearRect(0, 0, width, height);
      for (const particle of flying) advance(particle, elapsed);
      flying = flying.filter(({ age, life }) => age < life);
      for (const particle of flying) if (particle.age >= 0) draw(pen, particle);
      if (flying.length > 0) requestAnimationFrame(frame);
    });
  }

  return (thrown) => {
    if (flying.length === 0) begin(thrown);
    flying.push(...thrown.particles);
  };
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

/**
 * @param {Pen} pen
 * @param {Particle} particle
 */
function draw(pen, { shape, colour, x, y, size, age, life, spin }) {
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
    else traceSpark(pen, x, y, radius);
    pen.fillStyle = colour;
    pen.fill();
    return;
  }
  pen.strokeStyle = colour;
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function traceSpark(pen, x, y, radius) {
  pen.moveTo(x, y - radius);
  pen.quadraticCurveTo(x, y, x + radius, y);
  pen.quadraticCurveTo(x, y, x, y + radius);
  pen.quadraticCurveTo(x, y, x - radius, y);
  pen.quadraticCurveTo(x, y, x, y - radius);
}
