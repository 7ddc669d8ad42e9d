/** Carrying on elsewhere: a key for another device, and the devices that have had one. */

import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { rewrite } from "../navigation.js";
import { toast } from "../notices.js";
import { refusing } from "../problem.js";
import { qrCode, spaced } from "../qr.js";
import { date, t, tn } from "../texts.js";
import { changePlayer, face, nameOf, present } from "../whose-turn.js";
import { button, confirm, openDialog } from "../widgets.js";
import { signOut } from "./profiles.js";

/** Milliseconds between looks for the other device, while its key is on show. */
const WATCH = 3000;

/**
 * @param {Parlour.ProfileView} own
 * @param {AbortSignal} signal
 */
export function offerDevices(own, signal) {
  /** @type {HTMLDialogElement} */
  const asking = find("#enter-key");
  /** @type {HTMLInputElement} */
  const typed = find("input", asking);
  const enter = () =>
    refusing(find(".error", asking), async () => {
      const code = typed.value;
      const arrival = await call("preview_transfer", { code });
      asking.close();
      welcome(code, arrival);
    });

  function takeLink() {
    const [, key] = /^#key=(\w*)$/.exec(location.hash) ?? [];
    if (key === undefined) return;
    rewrite("statistics/");
    typed.value = key;
    asking.showModal();
    if (key) enter();
  }

  onTap("#offer", () => showKey(own, signal));
  onTap(find("form", asking), enter);
  addEventListener("hashchange", takeLink, { signal });
  takeLink();
  call("my_devices").then((devices) => listDevices(own, devices));
}

/**
 * @param {Parlour.ProfileView} own
 * @param {AbortSignal} signal
 */
async function showKey(own, signal) {
  const { code, seconds, qr } = await call("offer_transfer");
  const before = await call("my_devices");
  const dialog = openDialog(
    t("Play as {name} on another device", { name: nameOf(own) }),
    qrCode(qr, t("QR code of the key")),
    h("p", { class: "shown-key", translate: "no" }, spaced(code)),
    h(
      "p",
      {},
      t("Scan this there, or tap the picture at the top and choose “I play on another device”."),
      " ",
      tn("It works once, for {n} minute.", "It works once, for {n} minutes.", seconds / 60),
    ),
  );

  /** @param {Parlour.DeviceView[]} devices */
  function see(devices) {
    if (devices.length <= before.length || !dialog.open) return;
    dialog.close();
    listDevices(own, devices);
    toast(t("The other device is signed in. You can play on both."));
  }

  const look = () => call("my_devices", {}, { once: true }).then(see, () => {});
  const timer = setInterval(look, WATCH);
  dialog.addEventListener("close", () => clearInterval(timer));
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {string} code
 * @param {Parlour.Arrival} arrival
 */
function welcome(code, { theirs, own }) {
  /** @param {boolean} merge */
  async function redeem(merge) {
    await call("redeem_transfer", { code, merge });
    await changePlayer("./");
    if (!merge && nameOf(present()) !== name) {
      toast(t("That picture was taken, so here you are {name}.", { name: nameOf(present()) }));
    }
  }

  /** @param {Parlour.Introduction} own */
  async function askToMerge(own) {
    const consequence = t(
      "{one} here and {other} on the other device become one player, with all the games of both. This cannot be undone.",
      { one: withGames(own), other: withGames(theirs) },
    );
    if (await confirm(t("Are these the same person?"), consequence, t("Merge them"))) {
      await redeem(true);
    }
  }

  const name = nameOf(theirs);
  openDialog(
    t("This is the key of {name}", { name }),
    h("p", { class: "somebody" }, face(theirs.picture), withGames(theirs)),
    button(t("Play as {name} here", { name }), () => redeem(false), { kind: "primary" }),
    own && [
      h(
        "p",
        {},
        t("{name} stays on this device too, as another player.", { name: withGames(own) }),
      ),
      button(t("We are the same person"), () => askToMerge(own)),
    ],
  );
}

/** @param {{picture: number | null, nickname: string | null, games: number}} somebody */
export const withGames = (somebody) =>
  tn("{name} ({n} game)", "{name} ({n} games)", somebody.games, { name: nameOf(somebody) });

/**
 * @param {Parlour.ProfileView} own
 * @param {Parlour.DeviceView[]} devices
 */
function listDevices(own, devices) {
  /** @param {Parlour.DeviceView} device */
  async function drop({ id, current }) {
    const name = nameOf(own);
    const question = current
      ? t("Sign {name} out of this device?", { name })
      : t("Sign {name} out of the other device?", { name });
    const consequence = t("The games are kept, and a new key brings them back.");
    if (!(own.managed || (await confirm(question, consequence, t("Sign out"))))) return;
    if (current) return signOut();
    await call("sign_out_device", { id }).finally(async () => {
      listDevices(own, await call("my_devices"));
    });
  }

  const ownFirst = [...devices].sort((a, b) => Number(b.current) - Number(a.current));
  const lines = ownFirst.map((device) => {
    const day = date(new Date(device.seen_at * 1000), { dateStyle: "medium" });
    const about = device.current ? t("This device") : t("Last seen: {day}", { day });
    return h(
      "li",
      { class: "cluster spread" },
      h("span", {}, h("b", {}, device.kind || t("A device")), " · ", about),
      button(t("Sign out"), () => drop(device)),
    );
  });
  fill(find("#devices ul"), lines);
  find("#devices").hidden = devices.length < (own.managed ? 1 : 2);
}
