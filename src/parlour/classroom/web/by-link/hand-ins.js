/** Pasting hand-ins, and saying whose they are where the name leaves doubt. */

import { call } from "../../../shell/web/call.js";
import { fill, find, h, onTap } from "../../../shell/web/dom.js";
import { toast } from "../../../shell/web/notices.js";
import { refusing } from "../../../shell/web/problem.js";
import { t } from "../../../shell/web/texts.js";
import { button, confirm } from "../../../shell/web/widgets.js";
import { byName } from "../classwork.js";

const [NEW, DISCARD] = ["new", "discard"];

/** @param {Parlour.Taken[]} taken */
export function accountOf(taken) {
  /** @param {(each: Parlour.Taken) => boolean} which */
  const whose = (which) => [...new Set(taken.filter(which).map(({ name }) => name))];
  const added = whose(({ waits, news }) => news && !waits);
  const known = whose(({ waits, news }) => !(news || waits));
  const waiting = whose(({ waits }) => waits);
  return [
    added.length > 0 && t("Added: {names}.", { names: added }),
    known.length > 0 && t("Here already: {names}.", { names: known }),
    waiting.length > 0 && t("Say whose work this is: {names}.", { names: waiting }),
  ].flatMap((line) => line || []);
}

export class HandIns {
  #refresh;
  #shown = "";

  /** @param {() => Promise<void>} refresh the page, once the class has changed */
  constructor(refresh) {
    this.#refresh = refresh;
    /** @type {HTMLDialogElement} */
    const dialog = find("#hand-ins");
    /** @type {HTMLTextAreaElement} */
    const field = find("textarea", dialog);
    const [report, problem] = [find("[role=status]", dialog), find(".error", dialog)];
    dialog.addEventListener("close", () => [report, problem].map((each) => fill(each)));
    onTap(find("form", dialog), () =>
      refusing(problem, async () => {
        fill(report);
        const { taken, refused } = await call("take_hand_ins", { text: field.value });
        await refresh();
        if (refused.length === 0) {
          field.value = "";
          dialog.close();
          return void toast(accountOf(taken).join(" "));
        }
        const refusals = refused.map((line) => h("p", { class: "error" }, line));
        fill(
          report,
          accountOf(taken).map((line) => h("p", {}, line)),
          refusals,
        );
      }),
    );
  }

  /** @param {Parlour.SchoolClassView} view */
  show({ code, senders = [], pupils = [] }) {
    const waiting = senders.filter(({ pupil }) => pupil === null);
    const names = pupils.map(({ number, name }) => ({ number, name })).sort(byName);
    // Drawing it again would undo a choice that is being made.
    if (this.#shown === JSON.stringify([waiting, names])) return;
    this.#shown = JSON.stringify([waiting, names]);
    const matched = new Set(senders.map(({ pupil }) => pupil));
    fill(
      find("#waiting ul"),
      waiting.map((sender) => this.#question(code, sender, names, matched.has(sender.likeliest))),
    );
    find("#waiting").hidden = waiting.length === 0;
  }

  /**
   * @param {string} code
   * @param {Parlour.SenderView} asked
   * @param {{number: number, name: string}[]} pupils
   * @param {boolean} isSecond the likeliest pupil has handed in from elsewhere
   */
  #question(code, { sender, name, likeliest }, pupils, isSecond) {
    const choice = h(
      "select",
      { class: "input", required: true },
      h("option", { value: "" }),
      pupils.map(({ number, name }) =>
        h("option", { value: number, selected: number === likeliest }, name),
      ),
      h("option", { value: NEW }, t("A new pupil")),
      h("option", { value: DISCARD }, t("Nobody: delete it")),
    );
    const answer = async () => {
      if (!choice.reportValidity()) return;
      const { value } = choice;
      if (value === DISCARD) {
        const question = t("Delete what {name} handed in?", { name });
        if (!(await confirm(question, t("Its link brings it back."), t("Delete")))) return;
        await call("discard_sender", { code, sender }).finally(this.#refresh);
      } else {
        const whose = value === NEW ? { new: true } : { pupil: Number(value) };
        await call("match_sender", { code, sender, ...whose }).finally(this.#refresh);
      }
    };
    const why = t("This pupil has handed in before, from another device. It may be another child.");
    const label = h("span", {}, t("Handed in as “{name}”", { name }));
    return h(
      "li",
      { class: "stack tight" },
      h(
        "div",
        { class: "joined" },
        h("label", { class: "field" }, label, choice),
        button(t("Save"), answer),
      ),
      likeliest !== null && isSecond && h("p", { class: "small" }, why),
    );
  }
}
