/** Saving and loading progress, moving it to another device, and deleting it. */

import { SERVED } from "../addresses.js";
import { call } from "../call.js";
import { fill, find, h, onTap } from "../dom.js";
import { forgetPlayer } from "../memory.js";
import { go, reload } from "../navigation.js";
import { toast } from "../notices.js";
import { Problem } from "../problem.js";
import { saveFile } from "../share.js";
import { t, tn } from "../texts.js";
import { confirm, openDialog } from "../widgets.js";

/** @param {{code: string, seconds: number}} offer */
function showCode({ code, seconds }) {
  const lasts = tn(
    "It works once, for {n} minute.",
    "It works once, for {n} minutes.",
    seconds / 60,
  );
  openDialog(
    t("Your code"),
    h("p", { class: "transfer-code" }, code.replace(/(.{4})(?=.)/g, "$1-")),
    h("p", {}, t("On the other device, open “My progress” and choose “Enter a code”."), " ", lasts),
  );
}

async function redeem() {
  const { value } = /** @type {HTMLInputElement} */ (find("#redeem input"));
  await call("redeem_transfer", { code: value });
  await reload();
}

async function save() {
  // It comes as a file, not parsed, as a script's numbers would round a long seed.
  const file = /** @type {unknown} */ (await call("export"));
  saveFile(/** @type {Blob} */ (file), "parlour.json");
}

/** @param {HTMLInputElement} chooser */
async function load(chooser) {
  const [data] = chooser.files ?? [];
  if (!data) return;
  const problem = fill(find("#file-problem"));
  const hide = toast(t("Replaying the file’s games…"), { lasting: true });
  try {
    const { added, known, left_out } = await call("load", { data });
    await reload();
    const lines = [
      tn("{n} game was added.", "{n} games were added.", added),
      known > 0 && tn("{n} was here already.", "{n} were here already.", known),
      left_out > 0 &&
        tn(
          "{n} unfinished game can only go on where it began.",
          "{n} unfinished games can only go on where they began.",
          left_out,
        ),
    ];
    openDialog(t("Your progress is loaded"), h("p", {}, lines.filter(Boolean).join(" ")));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(problem, error.message);
  } finally {
    hide();
    // So that the same file can be chosen again.
    chooser.value = "";
  }
}

/** @param {Parlour.ProfileView[]} profiles */
async function deleteAll(profiles) {
  const consequence = SERVED
    ? t("Your games, stars and records go for good, on all your devices.")
    : t("Your games, stars and records go for good.");
  const shared = profiles.length > 1;
  const others = shared ? ` ${t("The other players on this device keep theirs.")}` : "";
  if (!(await confirm(t("Delete everything?"), consequence + others, t("Delete")))) return;
  await call("delete_me");
  forgetPlayer(!shared);
  dispatchEvent(new Event("preference"));
  await (shared ? go("./") : reload());
}

/** @param {Parlour.ProfileView[]} profiles */
export function offerMyData(profiles) {
  onTap("#save", save);
  /** @type {HTMLInputElement} */
  const chooser = find("#file");
  onTap("#load", () => chooser.click());
  chooser.addEventListener("change", () => load(chooser));
  onTap("#delete", () => deleteAll(profiles));
  if (!SERVED) return;
  onTap("#offer", async () => showCode(await call("offer_transfer")));
  onTap("#redeem form", redeem);
}
