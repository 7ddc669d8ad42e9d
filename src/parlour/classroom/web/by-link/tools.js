/** The teacher's tools for homework that goes by link. */

import { call } from "../../../shell/web/call.js";
import { fill, find, onTap } from "../../../shell/web/dom.js";
import { go } from "../../../shell/web/navigation.js";
import { share } from "../../../shell/web/share.js";
import { t } from "../../../shell/web/texts.js";
import { classPath, pupilPath, titleOf } from "../classwork.js";
import { dueLine } from "../dates.js";
import { Heading } from "../homework-tools.js";
import { HandIns } from "./hand-ins.js";
import { qrOf, whole } from "./links.js";

export class LinkTools {
  #link = "";
  #words = "";

  /**
   * @param {Parlour.HomeworkView} homework
   * @param {() => Promise<void>} refresh
   */
  constructor({ code, class_code }, refresh) {
    this.classCode = class_code ?? "";
    this.handIns = new HandIns(refresh);
    this.heading = new Heading(
      (due) => call("redate_homework_by_link", { code, due }).finally(refresh),
      async () => {
        await call("delete_homework_by_link", { code });
        await go(classPath(this.classCode));
      },
    );
    onTap("#share", () => share(`${this.#words}\n${this.#link}`));
  }

  /** @param {Parlour.HomeworkView & {link?: string}} homework */
  async show(homework) {
    const link = whole(homework.link ?? "");
    this.heading.show(homework);
    this.#words = `${titleOf(homework)}. ${dueLine({ ...homework, status: "playing" })}`;
    if (link !== this.#link) fill(find("#qr"), qrOf(link, t("QR code of the homework")));
    this.#link = link;
    this.handIns.show(await call("see_term", { code: this.classCode }));
  }

  /** @param {Parlour.PupilView} pupil */
  manage({ number }) {
    go(pupilPath(this.classCode, number));
  }
}
