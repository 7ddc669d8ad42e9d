import { find, pageData } from "../shell/dom.js";
import { Session } from "../shell/session.js";

const { view, me } = pageData();
/** @type {{mount: import("../shell/session.js").Mount}} */
const { mount } = await import(`../${view.game}/table.js`);
mount(find("#table"), new Session(view, { me }));
