/** Whose turn it is at this device. The bar of every screen shows it. */

import { asker, call } from "./call.js";
import { fill, find, h, onTap, set } from "./dom.js";
import { keepDrawers, recall, remember, storedAs } from "./memory.js";
import { go, reload } from "./navigation.js";
import { hush, toast } from "./notices.js";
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
  document.addEventListener("visibilitychange", () => document.hidden || look());
  asker.onSuperseded = () => call("profiles").then(hear);
  onScreen();
}

/**
 * After this screen has changed the device's players.
 * @param {string} [path] where to go
 */
export async function changePlayer(path) {
  asker.tag = "";
  shown = note(await call("profiles"));
  asker.tag = shown.tag;
  await (path ? go(path) : moveOn());
}

/** Whoever is shown. */
export const present = () => shown;

function onScreen() {
  draw();
  onTap("#profiles", async () => (await import("./pages/profiles.js")).choosePlayer());
  look();
}

function look() {
  const before = shown;
  // An answer from before a change would undo it.
  const hearIfNews = (/** @type {Profile[]} */ all) => (shown === before ? hear(all) : undefined);
  call("profiles", {}, { once: true }).then(hearIfNews, () => {});
}

/** @param {Profile[]} profiles */
async function hear(profiles) {
  const was = shown;
  const isGone = was.tag && profiles.every(({ tag }) => tag !== was.tag);
  await turnTo(note(profiles));
  if (isGone) toast(t("{name} has been signed out of this device.", { name: nameOf(was) }));
}

/** @param {Profile[]} profiles */
function note(profiles) {
  const { tag, picture, nickname } = profiles.find(({ current }) => current) ?? NOBODY;
  keepDrawers(profiles);
  if (tag !== shown.tag && (shown.tag || nickname)) remember("room-name", nickname);
  remember(KEY, tag ? { tag, picture, nickname } : null);
  return { tag, picture, nickname };
}

/** @param {typeof shown} now */
async function turnTo(now) {
  const isAnother = asker.tag && asker.tag !== now.tag;
  if (JSON.stringify(now) !== JSON.stringify(shown)) shown = now;
  asker.tag = now.tag;
  draw();
  if (isAnother) await moveOn();
}

/** What a screen shows is seldom the next player's too. */
function moveOn() {
  hush();
  return "anybodys" in document.body.dataset ? reload() : go("./");
}

function draw() {
  const label = t("{name} is playing. Change player", { name: nameOf(shown) });
  const name = shown.nickname && h("bdi", {}, shown.nickname);
  fill(set(find("#profiles"), { "aria-label": label, title: label }), face(shown.picture), name);
}
