/** Several players on one device. Each is picked by a picture, so none has to read. */

import { call } from "../call.js";
import { fill, h, onTap, set } from "../dom.js";
import { useProfile } from "../memory.js";
import { reload } from "../navigation.js";
import { t } from "../texts.js";
import { button, icon, openDialog } from "../widgets.js";

/** By the number that a profile stores, so their order must stay. */
const PICTURES = [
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

/** A device that has not played yet stores nobody. @type {Profile} */
const FIRST = { id: 1, picture: 0, current: true };

/** @param {Profile[]} profiles */
const currentOf = (profiles) => profiles.find(({ current }) => current) ?? FIRST;

/** @param {number} picture */
function face(picture) {
  const src = new URL(`faces/${PICTURES[picture][0]}.svg`, import.meta.url);
  return h("img", { class: "animal", src, alt: "", width: 64, height: 64 });
}

/**
 * Whose progress a page shows, where there is more than one player.
 * @param {Profile[]} profiles
 */
export const whose = (profiles) => profiles.length > 1 && face(currentOf(profiles).picture);

/** @param {HTMLElement} opener */
export async function offerProfiles(opener) {
  const known = call("profiles");
  onTap(opener, async () => choosePlayer(await known));
  const { picture } = currentOf(await known);
  useProfile(picture);
  const label = t("{name} is playing. Change player", { name: PICTURES[picture][1] });
  fill(set(opener, { "aria-label": label, title: label }), face(picture));
}

/** @param {Profile[]} stored */
function choosePlayer(stored) {
  const profiles = stored.length > 0 ? stored : [FIRST];
  const free = [...PICTURES.keys()].filter((n) => profiles.every(({ picture }) => picture !== n));
  const players = profiles.map(({ id, picture, current }) => {
    const pick = () => (current ? dialog.close() : become(call("use_profile", { id })));
    return set(tile(face(picture), PICTURES[picture][1], pick), { "aria-pressed": current });
  });

  /** @param {(picture: number) => unknown} take */
  const choosePicture = (take) => () => {
    dialog.close();
    const tiles = free.map((n) => tile(face(n), PICTURES[n][1], () => take(n)));
    openDialog(t("Pick a picture"), h("div", { class: "animals" }, tiles));
  };
  const add = choosePicture((picture) => become(call("add_profile", { picture })));
  const change = choosePicture((picture) => become(call("edit_profile", { picture }), true));
  const room = free.length > 0;
  const dialog = openDialog(
    t("Who is playing?"),
    h("div", { class: "animals" }, players, room && tile(icon("plus"), t("New player"), add)),
    h(
      "p",
      { class: "muted small" },
      t("Each player has their own stars, streak and daily puzzle."),
    ),
    room && button(t("Change my picture"), change, { icon: "edit" }),
  );
}

/**
 * @param {Element} picture
 * @param {string} name
 * @param {() => unknown} onclick
 */
const tile = (picture, name, onclick) =>
  h("button", { type: "button", class: "choice", onclick }, picture, name);

/**
 * @param {Promise<Profile[]>} change
 * @param {boolean} [samePlayer]
 */
async function become(change, samePlayer) {
  useProfile(currentOf(await change).picture, samePlayer);
  await reload();
}
