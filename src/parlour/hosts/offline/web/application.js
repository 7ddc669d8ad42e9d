/** The first Python. A page runs this ahead of its other scripts, as starting it takes longest. */

import { isKeptHere } from "./offline.js";
import { Python } from "./python.js";
import { handOver } from "./searches.js";

/** Shows the warning in `_body.html`. */
const unsaved = () => document.documentElement.toggleAttribute("data-unsaved", true);

export const application = new Python("application", { handOver, unsaved });

// On a first visit, the page has the connection to itself until it has been painted.
if (isKeptHere()) application.start().catch(() => {});
