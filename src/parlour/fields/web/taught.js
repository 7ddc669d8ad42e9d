/** Whether this player has seen the lesson. Apart from it, as the home page asks too. */

import { recall, remember } from "../../shell/web/memory.js";

const TAUGHT = "fields.taught";

export const isTaught = () => recall(TAUGHT, /** @type {boolean} */ (false));
export const markTaught = () => remember(TAUGHT, true);
