/** The host's tools for homework, and for one of its pupils. */

import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap } from "../../shell/web/dom.js";
import { go } from "../../shell/web/navigation.js";
import { toast } from "../../shell/web/notices.js";
import { dayOf } from "../../shell/web/pages/today.js";
import { spaced } from "../../shell/web/qr.js";
import { share } from "../../shell/web/share.js";
import { t } from "../../shell/web/texts.js";
import { button, confirm, openDialog } from "../../shell/web/widgets.js";
import { classPath, pupilPath, titleOf } from "./classwork.js";
import { dueLine, endOfDay } from "./dates.js";
import { RemovedList, renaming } from "./managing.js";

/** What all homework has: its title, its last day, and a way to delete it. */
export class Heading {
  /** @type {HTMLInputElement} */
  #day = find("#redate input");

  /**
   * @param {(due: string) => Promise<unknown>} redate
   * @param {() => Promise<void>} remove
   */
  constructor(redate, remove) {
    this.#day.min = dayOf(new Date());
    onTap("#redate", async () => {
      await redate(endOfDay(this.#day.value)).finally(() => this.#day.form?.reset());
      toast(find("#due").textContent ?? "");
    });
    onTap("#close-room", async () => {
      const consequence = t("Everybody’s results in it go for good. The pupils keep their games.");
      if (await confirm(t("Delete this homework?"), consequence, t("Delete"))) await remove();
    });
  }

  /** @param {Parlour.HomeworkView} homework */
  show(homework) {
    fill(find("#title"), titleOf(homework));
    fill(find("#due"), dueLine(homework));
    // Unlike `value`, this leaves alone a day that is being typed.
    if (this.#day.defaultValue !== homework.last_day) this.#day.defaultValue = homework.last_day;
  }
}

export class HomeworkTools {
  /** @type {HTMLInputElement} */
  #lock = find('[name="locked"]');
  #removed = new RemovedList((member) => this.#order("edit_member", { member, plays: true }));

  /**
   * @param {Parlour.HomeworkView} homework
   * @param {() => Promise<void>} refresh
   */
  constructor({ code, class_code, personal_code }, refresh) {
    this.code = code;
    this.classCode = class_code;
    this.refresh = refresh;
    this.heading = new Heading(
      (due) => this.#order("edit_room", { due }),
      async () => {
        await call("close_room", { code });
        await go(class_code ? classPath(class_code) : "rooms");
      },
    );
    fill(find("#personal-code"), spaced(personal_code ?? ""));
    this.#lock.onchange = () => this.#order("edit_room", { locked: this.#lock.checked });
    onTap("#share", () => share(find("#share").dataset.link ?? ""));
  }

  /** @param {Parlour.HomeworkView} homework */
  show(homework) {
    this.heading.show(homework);
    this.#lock.checked = homework.locked;
    find("#locked").hidden = !homework.locked;
    this.#removed.show(homework.hosting?.removed ?? []);
  }

  /** @param {Parlour.PupilView} pupil */
  manage({ number: member, name, personal_code }) {
    if (this.classCode) return void go(pupilPath(this.classCode, member));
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
