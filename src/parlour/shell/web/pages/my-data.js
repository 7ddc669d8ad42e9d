/** The card “Your data”. */

import { SERVED } from "../addresses.js";
import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { forgetPlayer } from "../memory.js";
import { t } from "../texts.js";
import { changePlayer, nameOf } from "../whose-turn.js";
import { confirm } from "../widgets.js";
import { offerDevices } from "./devices.js";
import { offerFiles } from "./files.js";
import { FIRST } from "./profiles.js";

/**
 * @param {Parlour.ProfileView[]} profiles
 * @param {AbortSignal} signal
 */
export function offerMyData(profiles, signal) {
  const own = profiles.find(({ current }) => current) ?? FIRST;
  offerFiles(profiles);
  onTap("#delete", () => deleteAll(own, profiles.length > 1));
  find("#delete").hidden = own.managed;
  if (own.managed) fill(find("#kept"), t("Your games are kept on this server, with your class."));
  if (SERVED) offerDevices(own, signal);
}

/**
 * @param {Parlour.ProfileView} own
 * @param {boolean} shared whether the device has other players
 */
async function deleteAll(own, shared) {
  const lines = [...(await call("belongings")), t("Unsent work, such as a board in the editor")];
  const consequence = [
    h("p", {}, SERVED ? t("These go for good, on all your devices:") : t("These go for good:")),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    ),
    shared && h("p", {}, t("The other players on this device keep theirs.")),
  ];
  const question = t("Delete {name}?", { name: nameOf(own) });
  if (!(await confirm(question, consequence, t("Delete")))) return;
  await call("delete_me");
  forgetPlayer(!shared);
  dispatchEvent(new Event("preference"));
  await changePlayer(shared ? "./" : undefined);
}
