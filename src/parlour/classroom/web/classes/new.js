/** Making a class. */

import { call } from "../../../shell/web/call.js";
import { fill, find, onTap } from "../../../shell/web/dom.js";
import { refusing } from "../../../shell/web/problem.js";
import { changePlayer } from "../../../shell/web/whose-turn.js";
import { button } from "../../../shell/web/widgets.js";
import { classPath } from "../classwork.js";
import { Draft } from "../draft.js";
import { myClasses } from "../mine.js";
import { Names } from "./names.js";

export const load = async () => (await myClasses()).classes;

/** @param {Awaited<ReturnType<typeof load>>} classes */
export function show(classes) {
  const taught = classes.filter(({ role }) => role === "teacher");
  fill(
    find("#my-classes .cluster"),
    taught.map(({ name, code }) => button(name, classPath(code), { icon: "people" })),
  );
  find("#my-classes").hidden = taught.length === 0;
  /** @type {HTMLInputElement} */
  const name = find("#class-name");
  const draft = new Draft("class");
  const names = new Names(draft);
  draft.keep(name);
  const operation = "byLink" in find("#make-class").dataset ? "make_class_by_link" : "make_class";
  onTap("#make-class", () =>
    refusing(find("#refusal"), async () => {
      const pupils = await names.confirmed();
      if (!pupils) return;
      const { code } = await call(operation, { name: name.value, pupils });
      draft.drop();
      // Where a pupil was playing, the class is another player's.
      await changePlayer(classPath(code));
    }),
  );
}
