/** Drawing on a square canvas, in shares from 0 to 1 with y upwards. */

import { h } from "../../shell/web/dom.js";
import { LOOKS } from "./classes.js";

// In the canvas's own dots, which are fine enough for any screen.
const SIZE = 800;
const PAPER = [255, 253, 248];
const INK = "#43261c";
const SHAPES = LOOKS.map(({ shape }) => new Path2D(shape));

/** @param {HTMLCanvasElement} canvas */
const pencil = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A coarse grid of tints, which the browser smooths as it enlarges it. */
export class Wash {
  #image;

  /** @param {number} cells along each side */
  constructor(cells) {
    this.canvas = h("canvas", { width: cells, height: cells });
    this.#image = new ImageData(cells, cells);
  }

  /**
   * @param {number} cell counted along the rows, from the top
   * @param {number[]} colour
   * @param {number} strength from 0 to 1
   */
  tint(cell, colour, strength) {
    const { data } = this.#image;
    for (let i = 0; i < 3; i++) data[4 * cell + i] = PAPER[i] + (colour[i] - PAPER[i]) * strength;
    data[4 * cell + 3] = 255;
  }

  finish() {
    pencil(this.canvas).putImageData(this.#image, 0, 0);
  }
}

export class Plot {
  canvas = h("canvas", { width: SIZE, height: SIZE, role: "img" });
  #pencil = pencil(this.canvas);

  /** @param {Wash} [wash] */
  clear(wash) {
    this.#pencil.resetTransform();
    this.#pencil.fillStyle = `rgb(${PAPER})`;
    this.#pencil.fillRect(0, 0, SIZE, SIZE);
    if (wash) this.#pencil.drawImage(wash.canvas, 0, 0, SIZE, SIZE);
  }

  /**
   * @param {number[]} place
   * @param {number} kind which look
   * @param {boolean} hollow
   * @param {number} radius as a share
   */
  point([x, y], kind, hollow, radius) {
    const [pencil, ink] = [this.#pencil, `rgb(${LOOKS[kind].colour})`];
    pencil.setTransform(radius * SIZE, 0, 0, radius * SIZE, x * SIZE, (1 - y) * SIZE);
    [pencil.fillStyle, pencil.strokeStyle] = hollow ? ["#fff", ink] : [ink, "#fff"];
    pencil.lineWidth = hollow ? 0.45 : 0.2;
    pencil.fill(SHAPES[kind]);
    pencil.stroke(SHAPES[kind]);
  }

  /**
   * @param {number[][]} places
   * @param {{colour?: string, width?: number, dashed?: boolean}} [look]
   */
  line(places, { colour = INK, width = 5, dashed = false } = {}) {
    const pencil = this.#pencil;
    pencil.resetTransform();
    Object.assign(pencil, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    pencil.setLineDash(dashed ? [14, 12] : []);
    pencil.beginPath();
    for (const [x, y] of places) pencil.lineTo(x * SIZE, (1 - y) * SIZE);
    pencil.stroke();
    pencil.setLineDash([]);
  }

  /** @param {number[]} place */
  cross([x, y]) {
    const arm = 0.03;
    const strokes = [
      [x - arm, y],
      [x + arm, y],
      [x, y],
      [x, y - arm],
      [x, y + arm],
    ];
    this.line(strokes, { colour: "#fff", width: 13 });
    this.line(strokes);
  }

  /** @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, bottom, width, height } = this.canvas.getBoundingClientRect();
    const place = [(clientX - left) / width, (bottom - clientY) / height];
    return place.map((share) => Math.min(Math.max(share, 0), 1));
  }
}
