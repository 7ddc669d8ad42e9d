/** Sound, synthesised on the spot, and vibration. */

import { prefers } from "./memory.js";

/** A major pentatonic scale: any of its notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.63;

/** @type {AudioContext | undefined} */
let context;

/** Browsers allow neither sound nor vibration before the first touch or key. */
const allowed = () => navigator.userActivation?.hasBeenActive ?? true;

/**
 * @param {number} step on the scale; 0 is middle C, 5 the C above
 * @param {{after?: number, length?: number, wave?: OscillatorType, volume?: number, bend?: number}} [shape]
 *   times in seconds; `bend` multiplies the pitch by the note's end
 */
export function note(step, { after = 0, length = 0.14, wave = "sine", volume = 0.16, bend } = {}) {
  if (!prefers("sound") || !allowed() || !window.AudioContext) return;
  context ??= new AudioContext();
  // After a screen lock, iOS leaves it "interrupted" rather than suspended.
  if (context.state !== "running") context.resume().catch(() => {});
  const octave = Math.floor(step / SCALE.length);
  const pitch = MIDDLE_C * 2 ** (octave + SCALE[step - octave * SCALE.length] / 12);
  const start = context.currentTime + after;
  const tone = new OscillatorNode(context, { type: wave, frequency: pitch });
  if (bend) {
    tone.frequency.setValueAtTime(pitch, start);
    tone.frequency.exponentialRampToValueAtTime(pitch * bend, start + length);
  }
  const loudness = new GainNode(context, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + 0.008);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(loudness).connect(context.destination);
  tone.start(start);
  tone.stop(start + length);
}

/** @param {number | number[]} pattern in milliseconds */
export function buzz(pattern) {
  if (prefers("vibration") && allowed()) navigator.vibrate?.(pattern);
}

/**
 * @param {number[]} steps
 * @param {number} beat in seconds
 */
export function tune(steps, beat) {
  steps.forEach((step, i) => {
    const last = i === steps.length - 1;
    note(step, { after: i * beat, length: last ? 0.6 : 2 * beat, wave: "triangle" });
  });
}

export function cheer() {
  tune([5, 7, 8, 10, 8, 10, 12], 0.09);
  buzz([30, 50, 30, 50, 90]);
}

export function sigh() {
  tune([4, 3, 2, 0], 0.16);
}

export function grumble() {
  note(-4, { length: 0.25, wave: "sawtooth", volume: 0.07, bend: 0.7 });
  buzz([60, 40, 60]);
}
