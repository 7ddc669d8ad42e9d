/** A preset and its settings as an address, such as `network/?preset=ring&hidden=2`. */

import { toast } from "../../shell/web/notices.js";
import { t } from "../../shell/web/texts.js";
import { loadWeights } from "./server.js";
import { fresh } from "./shelf.js";

/** @typedef {import("./trainer.js").Trainer} Trainer */
/** @typedef {{hidden?: number, rate?: number, biases?: number, seed?: number}} Settings */

const PRESETS = ["lesson", "and", "xor", "ring", "moons", "patch"];
/** @type {Record<keyof Settings, (value: number) => boolean>} */
const ALLOWED = {
  hidden: (value) => Number.isInteger(value) && value >= 1 && value <= 16,
  rate: (value) => value >= 0 && value <= 100,
  biases: (value) => value === 0 || value === 1,
  seed: (value) => Number.isSafeInteger(value) && value >= 0,
};

/** @param {Trainer} trainer */
const settingsOf = ({ lesson }) => ({
  hidden: lesson.shape[1],
  rate: lesson.rate,
  biases: Number(lesson.train_biases),
  seed: lesson.seed,
});

/**
 * A table stays in its tab, so it has no address.
 * @param {string} name
 * @param {Trainer} trainer
 */
export function addressOf(name, trainer) {
  const settings = Object.entries(settingsOf(trainer)).map(([key, value]) => [key, String(value)]);
  const query = new URLSearchParams([["preset", name], ...settings]);
  return name === "table" ? "network/" : `network/?${query}`;
}

/**
 * What an address asks for. Work on that preset goes on if it has those settings already, or if
 * the page itself wrote the address, which may lag behind.
 * @param {URLSearchParams} query
 * @param {import("./shelf.js").Shelf} shelf
 */
export async function addressed(query, shelf) {
  const asked = query.get("preset");
  const name = asked && PRESETS.includes(asked) ? asked : shelf.name;
  const given = Object.entries(ALLOWED).flatMap(([key, allows]) => {
    const value = Number(query.get(key)?.replace(",", ".") || Number.NaN);
    return name === asked && query.has(key) ? [{ key, value, sound: allows(value) }] : [];
  });
  if ((asked && name !== asked) || given.some(({ sound }) => !sound)) {
    toast(t("A part of the link could not be read, and is left out."));
  }
  const settings = given.filter(({ sound }) => sound);
  const kept = await shelf.fetch(name);
  shelf.put(name, kept);
  /** @type {Record<string, number>} */
  const present = settingsOf(kept);
  const isOwn = shelf.desk.take("address") === `network/?${query}`;
  if (isOwn || settings.every(({ key, value }) => present[key] === value)) return kept;
  return started(name, Object.fromEntries(settings.map(({ key, value }) => [key, value])));
}

/**
 * @param {string} name
 * @param {Settings} settings
 */
async function started(name, settings) {
  const usual = await fresh(name);
  const { hidden, rate, biases, seed } = { ...settingsOf(usual), ...settings };
  const { working, ...givens } = await loadWeights(name, usual.lesson, { seed, hidden });
  return usual.restarted({ ...givens, rate, train_biases: biases === 1 }, working);
}
