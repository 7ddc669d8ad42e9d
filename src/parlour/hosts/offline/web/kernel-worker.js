/** A kernel with no Python beside it. */

import { KERNEL } from "./kernel.js";
import { connect } from "./messages.js";

connect(/** @type {any} */ (self), KERNEL);
