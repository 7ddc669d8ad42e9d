/** Several players on one device. Each is picked by a picture, so none has to read. */

import { SERVED } from "../addresses.js";
import { call } from "../call.js";
import { h, set } from "../dom.js";
import { forgetPlayer } from "../memory.js";
import { reload } from "../navigation.js";
import { t } from "../texts.js";
import { changePlayer, face, nameOf, PICTURES } from "../whose-turn.js";
import { button, icon, openDialog } from "../widgets.js";
import { chooseLevel, levelChoices } from "./levels.js";

/** @typedef {Parlour.ProfileView} Profile */

/** A device that has not played yet stores nobody. @type {Profile} */
export const FIRST = { id: 1, picture: 0, nickname: null, tag: "", managed: false, current: true };

export async function choosePlayer() {
  const [stored, me] = await Promise.all([call("profiles"), call("me")]);
  const profiles = stored.length > 0 ? stored : [FIRST];
  const own = profiles.find(({ current }) => current) ?? FIRST;
  const free = [...PICTURES.keys()].filter((n) => profiles.every(({ picture }) => picture !== n));
  const players = profiles.map((profile) => {
    const { id, current } = profile;
    const use = () => call("use_profile", { id }).then(() => changePlayer());
    const pick = tile(face(profile.picture), nameOf(profile), current ? () => dialog.close() : use);
    return set(pick, { "aria-pressed": current });
  });

  function add() {
    dialog.close();
    /** @type {import("./levels.js").Level | undefined} */
    let level;
    const levels = levelChoices(t("Level"), level, (picked) => {
      level = picked;
    });
    describe(t("New player"), free, null, levels, async (chosen) => {
      await call("add_profile", { ...chosen, level });
      await changePlayer();
    });
  }

  function change() {
    dialog.close();
    describe(t("My name and picture"), [own.picture, ...free], own, null, async (chosen) => {
      await call("edit_profile", chosen);
      await reload();
    });
  }

  const hasSpace = profiles.length < PICTURES.length;
  const dialog = openDialog(
    t("Who is playing?"),
    h("div", { class: "animals" }, players, hasSpace && tile(icon("plus"), t("New player"), add)),
    levelChoices(t("{name}’s level", { name: nameOf(own) }), me.level, async (level) => {
      await chooseLevel(level);
      await reload();
    }),
    own.managed
      ? button(t("Sign out"), signOut, { kind: "primary" })
      : button(t("My name and picture"), change, { icon: "edit" }),
    SERVED && button(t("I play on another device"), "statistics/#key=", { kind: "quiet" }),
  );
  // The page that it leads to may be this one.
  dialog.querySelector("a")?.addEventListener("click", () => dialog.close());
}

/** Leaves nothing of the present player on this device. */
export async function signOut() {
  await call("sign_out_device", { id: "this" });
  forgetPlayer(false);
  await changePlayer();
}

/**
 * A picture ends it, so that a child who cannot type needs one tap.
 * @param {string} title
 * @param {number[]} pictures
 * @param {Profile | null} own
 * @param {Element | null} levels
 * @param {(chosen: {picture: number, nickname: string}) => Promise<void>} take
 */
function describe(title, pictures, own, levels, take) {
  const looks = { class: "input", maxlength: 32, autocomplete: "off", spellcheck: "false" };
  const name = h("input", { ...looks, value: own?.nickname });
  const choose = (/** @type {number} */ picture) => take({ picture, nickname: name.value });
  const tiles = pictures.map((n) => {
    const pick = tile(face(n), PICTURES[n][1], () => choose(n));
    return own ? set(pick, { "aria-pressed": n === own.picture }) : pick;
  });
  openDialog(
    title,
    h(
      "form",
      { class: "joined", onsubmit: () => choose(pictures[0]) },
      h("label", { class: "field" }, h("span", {}, t("Name, if you like")), name),
      own && h("button", { class: "button" }, t("Save")),
    ),
    levels,
    h("b", { "aria-hidden": true }, t("Pick a picture")),
    h("div", { class: "animals", role: "group", "aria-label": t("Pick a picture") }, tiles),
  );
}

/**
 * @param {Element} picture
 * @param {string} name
 * @param {() => unknown} onclick
 */
const tile = (picture, name, onclick) =>
  h("button", { type: "button", class: "choice", onclick }, picture, h("bdi", {}, name));
