/** The first Python. A page runs this ahead of its other scripts, as starting it takes longest. */

import { isKeptHere } from "./offline.js";
import { Python } from "./python.js";
import { handOver } from "./searches.js";

export const application = new Python("application", { handOver });

// On a first visit, the page has the connection to itself until it has been painted.
if (isKeptHere()) application.start().catch(() => {});
