/** Whose turn it is at this device. The bar of every screen shows it. */

import { call } from "./call.js";
import { fill, find, h, onTap, set } from "./dom.js";
import { keepDrawers, recall, remember, storedAs } from "./memory.js";
import { go, reload } from "./navigation.js";
import { t } from "./texts.js";

/** By the number that a profile stores, so their order must stay. */
export const PICTURES = [
  ["bear", t("Bear")],
  ["cat", t("Cat")],
  ["frog", t("Frog")],
  ["rabbit", t("Rabbit")],
  ["fox", t("Fox")],
  ["pig", t("Pig")],
  ["owl", t("Owl")],
  ["chick", t("Chick")],
];

/** @typedef {Parlour.ProfileView} Profile */
/** @typedef {{picture: number | null, nickname: string | null}} Somebody */

/** The last that was heard, so that the bar need not wait for an answer. */
const KEY = "turn";
/** A device that has not played yet stores nobody. */
const NOBODY = { tag: "", picture: 0, nickname: /** @type {string | null} */ (null) };

let shown = recall(KEY, NOBODY);

/** @param {Somebody} somebody */
export const nameOf = ({ picture, nickname }) => nickname ?? PICTURES[picture ?? 0][1];

/** @param {number | null} picture */
export function face(picture) {
  const src = new URL(`pages/faces/${PICTURES[picture ?? 0][0]}.svg`, import.meta.url);
  return h("img", { class: "animal", src, alt: "", width: 64, height: 64 });
}

export function followTurns() {
  addEventListener("screen", onScreen);
  // Another tab has changed the player.
  addEventListener("storage", ({ key }) => key === storedAs(KEY) && turnTo(recall(KEY, NOBODY)));
  onScreen();
}

/**
 * After this screen has changed the device's players.
 * @param {string} [path] where to go
 */
export async function changePlayer(path) {
  shown = note(await call("profiles"));
  await (path ? go(path) : moveOn());
}

function onScreen() {
  draw();
  onTap("#profiles", async () => (await import("./pages/profiles.js")).choosePlayer());
  call("profiles", {}, { once: true }).then(
    (profiles) => turnTo(note(profiles)),
    () => {},
  );
}

/** @param {Profile[]} profiles */
function note(profiles) {
  const tagged = profiles.map((each) => ({ ...each, tag: `${each.id} ${each.since}` }));
  const { tag, picture, nickname } = tagged.find(({ current }) => current) ?? NOBODY;
  keepDrawers(tagged);
  if (tag !== shown.tag && (shown.tag || nickname)) remember("room-name", nickname);
  remember(KEY, tag ? { tag, picture, nickname } : null);
  return { tag, picture, nickname };
}

/** @param {typeof shown} now */
function turnTo(now) {
  const isAnother = shown.tag && shown.tag !== now.tag;
  shown = now;
  draw();
  if (isAnother) moveOn();
}

/** What a screen shows is seldom the next player's too. */
const moveOn = () => ("anybodys" in document.body.dataset ? reload() : go("./"));

function draw() {
  const label = t("{name} is playing. Change player", { name: nameOf(shown) });
  const name = shown.nickname && h("bdi", {}, shown.nickname);
  fill(set(find("#profiles"), { "aria-label": label, title: label }), face(shown.picture), name);
}
