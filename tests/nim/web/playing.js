import { fill, h } from "../../shell/web/dom.js";
import { button } from "../../shell/web/widgets.js";

export function mount(root, session) {
  function draw() {
    const { wafers } = session.view;
    const takes = [1, 2, 3].filter((take) => take <= wafers);
    const buttons = takes.map((take) => button(`Take ${take}`, () => session.send({ take })));
    fill(root, h("p", { class: "wafers" }, `${wafers} left`), buttons);
  }
  draw();
  return session.watch(draw);
}
