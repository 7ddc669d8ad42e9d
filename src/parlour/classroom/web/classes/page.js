/** A class's page: chooses between its door, a pupil's own work and the teacher's term. */

import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { reload, rewrite } from "../../../shell/web/navigation.js";
import { Problem, refusing } from "../../../shell/web/problem.js";
import { t } from "../../../shell/web/texts.js";
import { changePlayer } from "../../../shell/web/whose-turn.js";
import { button, openDialog } from "../../../shell/web/widgets.js";
import { classPath, codeIn } from "../classwork.js";
import { keptLine } from "../dates.js";
import { cardOf } from "./card.js";
import { ownWork } from "./own-work.js";
import { showTerm } from "./term.js";

/** A card's link holds its key, and then the key's seal. */
const CARD = /^#card=(\w+)([0-9a-f]{20})$/;

/** @param {URL} url */
export async function load(url) {
  const [code, [, key, seal]] = [codeIn(url), CARD.exec(url.hash) ?? []];
  try {
    if (key) return { url, entered: true, view: await enter(code, key, seal) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { url, refusal: error.message, view: await call("see_term", { code }) };
  }
  return { url, view: await call("see_term", { code }) };
}

/** @type {(class_code: string, code: string, seal?: string) => Promise<Parlour.SchoolClassView>} */
const enter = (class_code, code, seal) => call("enter_class", { class_code, code, seal });

/**
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {AbortSignal} signal
 */
export function show({ url, view, entered, refusal }, signal) {
  const { code } = view;
  // Or the browser's history would hand the card to the next child.
  if (url.hash) rewrite(classPath(code));
  addEventListener("hashchange", () => CARD.test(location.hash) && reload(), { signal });
  const room = url.searchParams.get("room");
  /** @param {Parlour.SchoolClassView} inside */
  const goOn = ({ role }) =>
    changePlayer(
      room ? `rooms/${encodeURIComponent(room)}` : role === "pupil" ? "./" : `classes/${code}`,
    );

  // On a shared computer, the next child's card may be refused while a classmate is signed in.
  const role = refusal ? null : view.role;
  for (const part of document.querySelectorAll("[data-role]")) {
    part.toggleAttribute(
      "hidden",
      entered || part.getAttribute("data-role") !== (role ?? "nobody"),
    );
  }
  fill(find("#title"), view.name);
  if (entered) return void goOn(view);
  fill(find("#kept"), role && keptLine(view));
  if (role === "teacher") showTerm(view, signal);
  else if (role === "pupil") fill(find("#own"), ownWork(view, { all: true }));
  else showDoor(view, goOn, refusal);
}

/**
 * @param {Parlour.SchoolClassView} view
 * @param {(inside: Parlour.SchoolClassView) => Promise<void>} goOn
 * @param {string} [refusal]
 */
function showDoor(view, goOn, refusal) {
  /** @type {(form: string, take: (typed: string) => Promise<void>) => void} */
  const offer = (form, take) =>
    onTap(form, () => {
      const { value } = /** @type {HTMLInputElement} */ (find(`${form} input`));
      return refusing(find(`${form} .error`), () => take(value));
    });
  offer("#enter", async (key) => goOn(await enter(view.code, key)));
  offer("#join", async (name) => {
    const card = await call("join_class", { code: view.code, name });
    const advice = t("Write down its class code and key, to come in on another device.");
    const dialog = openDialog(
      t("This is your card"),
      cardOf(card, view),
      h("p", {}, advice),
      button(t("Done"), () => dialog.close(), { kind: "primary" }),
    );
    dialog.addEventListener("close", () => goOn({ ...view, role: "pupil" }));
  });
  fill(find("#enter .error"), refusal);
  find("#join").hidden = !view.open;
}
