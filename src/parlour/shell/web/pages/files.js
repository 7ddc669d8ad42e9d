/** Saving every player of this device to a file, and loading players from one. */

import { call } from "../call.js";
import { find, h, onTap } from "../dom.js";
import { toast } from "../notices.js";
import { refusing } from "../problem.js";
import { saveFile } from "../share.js";
import { t, tn } from "../texts.js";
import { changePlayer, face, nameOf } from "../whose-turn.js";
import { button, openDialog } from "../widgets.js";
import { today } from "./today.js";

/**
 * @template T
 * @param {string} message
 * @param {Promise<T>} work
 */
const saying = (message, work) => work.finally(toast(message, { lasting: true }));

export async function saveProgress() {
  // It comes as a file, not parsed, as a script's numbers would round a long seed.
  const file = /** @type {unknown} */ (await saying(t("Saving…"), call("export")));
  saveFile(/** @type {Blob} */ (file), `parlour-${today()}.json`);
  const names = (await call("profiles")).map(nameOf);
  if (names.length > 1) toast(t("The file holds the games of {names}.", { names }));
}

/** @param {Parlour.ProfileView[]} profiles */
export function offerFiles(profiles) {
  /** @type {HTMLInputElement} */
  const chooser = find("#file");
  onTap("#save", saveProgress);
  onTap("#load", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [data] = chooser.files ?? [];
    if (!data) return;
    await refusing(find("#file-problem"), async () => {
      const players = await saying(t("Reading the file…"), call("preview_file", { data }));
      askWhere(data, players, profiles);
    });
    // So that the same file can be chosen again.
    chooser.value = "";
  });
}

/**
 * @param {File} data
 * @param {Parlour.PlayerInFile[]} players
 * @param {Parlour.ProfileView[]} profiles
 */
function askWhere(data, players, profiles) {
  const selects = players.map(({ profile: known }) => {
    const others = profiles.filter(({ id, managed }) => id === known || !managed);
    const options = [
      ["new", t("As a player of their own")],
      ...others.map((each) => [each.id, t("Merge with {name}", { name: nameOf(each) })]),
      ...(players.length > 1 ? [["skip", t("Leave out")]] : []),
    ];
    const choices = options.map(([value, label]) =>
      h("option", { value, selected: value === known }, label),
    );
    return h("select", { class: "input" }, choices);
  });
  const lines = players.map((player, n) => {
    const name = player.nickname || player.picture !== null ? nameOf(player) : t("One player");
    const about = tn("{name} ({n} game)", "{name} ({n} games)", player.games, { name });
    const picture = player.picture !== null && face(player.picture);
    const who = h("span", { class: "somebody" }, picture, h("bdi", {}, about));
    return h(
      "label",
      { class: "stack tight" },
      who,
      player.besides?.map((line) => h("small", {}, line)),
      selects[n],
    );
  });
  const problem = h("p", { class: "error", role: "alert" });
  const load = () =>
    refusing(problem, async () => {
      const into = selects.map(({ value }) => value).join(",");
      const loaded = await saying(t("Replaying the file’s games…"), call("load", { data, into }));
      await changePlayer();
      tell(loaded, (await call("profiles")).length > profiles.length);
    });
  openDialog(
    t("Who is in this file"),
    lines,
    h("p", { class: "muted small" }, t("Merge only games of one person. It cannot be undone.")),
    problem,
    button(t("Load"), load, { icon: "upload", kind: "primary" }),
  );
}

/**
 * @param {Parlour.Loaded} loaded
 * @param {boolean} hasNewPlayer
 */
function tell({ added, known, left_out, besides = [] }, hasNewPlayer) {
  const lines = [
    tn("{n} game was added.", "{n} games were added.", added),
    known > 0 && tn("{n} was here already.", "{n} were here already.", known),
    left_out > 0 &&
      tn(
        "{n} unfinished game can only go on where it began.",
        "{n} unfinished games can only go on where they began.",
        left_out,
      ),
    hasNewPlayer && t("Tap the picture at the top to change player."),
  ];
  const also = besides.map((line) => h("p", {}, t("Loaded too: {line}", { line })));
  openDialog(t("Your progress is loaded"), h("p", {}, lines.filter(Boolean).join(" ")), also);
}
