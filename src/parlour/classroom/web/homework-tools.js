/** The host's tools for homework, and for one of its pupils. */

import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { toast } from "../../shell/web/notices.js";
import { spaced } from "../../shell/web/qr.js";
import { share } from "../../shell/web/share.js";
import { t } from "../../shell/web/texts.js";
import { button, confirm, openDialog } from "../../shell/web/widgets.js";
import { titleOf } from "./classwork.js";
import { dayOf, dueLine, endOfDay } from "./dates.js";
import { RemovedList, renaming } from "./managing.js";

export class HomeworkTools {
  /** @type {HTMLInputElement} */
  #lock = find('[name="locked"]');
  /** @type {HTMLInputElement} */
  #day = find("#redate input");
  #removed = new RemovedList((member) => this.#order("edit_member", { member, plays: true }));

  /**
   * @param {Parlour.HomeworkView} homework
   * @param {() => Promise<void>} refresh
   */
  constructor({ code, class_code, personal_code }, refresh) {
    this.code = code;
    this.classCode = class_code;
    this.refresh = refresh;
    this.#day.min = dayOf(new Date());
    fill(find("#personal-code"), spaced(personal_code ?? ""));
    this.#lock.onchange = () => this.#order("edit_room", { locked: this.#lock.checked });
    onTap("#redate", async () => {
      const due = endOfDay(this.#day.value);
      await this.#order("edit_room", { due }).finally(() => this.#day.form?.reset());
      toast(find("#due").textContent ?? "");
    });
    onTap("#share", () => share(find("#share").dataset.link ?? ""));
    onTap("#close-room", async () => {
      const consequence = t("Everybody’s results in it go for good. The pupils keep their games.");
      if (!(await confirm(t("Delete this homework?"), consequence, t("Delete")))) return;
      await call("close_room", { code });
      await go(class_code ? `classes/${class_code}` : "rooms");
    });
  }

  /** @param {Parlour.HomeworkView} homework */
  show(homework) {
    fill(find("#title"), titleOf(homework));
    fill(find("#due"), dueLine(homework));
    // Unlike `value`, this leaves alone a day that is being typed.
    if (this.#day.defaultValue !== homework.last_day) this.#day.defaultValue = homework.last_day;
    this.#lock.checked = homework.locked;
    find("#locked").hidden = !homework.locked;
    this.#removed.show(homework.hosting?.removed ?? []);
  }

  /** @param {Parlour.PupilView} pupil */
  manage({ number: member, name, personal_code }) {
    if (this.classCode) return void go(`classes/${this.classCode}/pupils/${member}`);
    /** @type {(operation: string, given?: object) => Promise<void>} */
    const closing = async (operation, given) => {
      await this.#order(operation, { member, ...given });
      dialog.close();
    };
    const code = h("b", { class: "personal-code", translate: "no" }, spaced(personal_code ?? ""));
    const dialog = openDialog(
      name,
      h("p", {}, t("Personal key"), code),
      renaming(this.code, { number: member, name }, (name) => closing("edit_member", { name })),
      button(t("Remove"), () => closing("remove_member"), { icon: "bin", kind: "danger" }),
    );
  }

  /**
   * @param {string} operation
   * @param {object} given
   */
  async #order(operation, given) {
    await call(operation, { code: this.code, ...given }).finally(this.refresh);
  }
}
