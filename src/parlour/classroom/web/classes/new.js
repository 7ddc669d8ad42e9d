/** Making a class. */

import { call } from "../../../shell/web/call.js";
import { fill, find, onTap } from "../../../shell/web/dom.js";
import { refusing } from "../../../shell/web/problem.js";
import { changePlayer } from "../../../shell/web/whose-turn.js";
import { button } from "../../../shell/web/widgets.js";
import { Draft } from "../draft.js";
import { Names } from "./names.js";

export const load = () => call("my_classes");

/** @param {Parlour.SchoolClassView[]} classes */
export function show(classes) {
  const taught = classes.filter(({ role }) => role === "teacher");
  fill(
    find("#my-classes .cluster"),
    taught.map(({ name, code }) => button(name, `classes/${code}`, { icon: "people" })),
  );
  find("#my-classes").hidden = taught.length === 0;
  /** @type {HTMLInputElement} */
  const name = find("#class-name");
  const draft = new Draft("class");
  const names = new Names(draft);
  draft.keep(name);
  onTap("#make-class", () =>
    refusing(find("#refusal"), async () => {
      const pupils = await names.confirmed();
      if (!pupils) return;
      const { code } = await call("make_class", { name: name.value, pupils });
      draft.drop();
      // Where a pupil was playing, the class is another player's.
      await changePlayer(`classes/${code}`);
    }),
  );
}
