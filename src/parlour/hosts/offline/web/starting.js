/** Waits for the first Python to start, and shows how that goes. See `_body.html`. */

import { afterFrame, find, pause } from "../../../shell/web/dom.js";
import { isKeptHere } from "./offline.js";

const LONGEST_WAIT = 8000;
/** The rest of the bar is for Python's own start. */
const DOWNLOAD = 0.9;

const { dataset } = document.documentElement;
let progress = 0;

/** @param {number} share of the download */
function showProgress(share) {
  if (!dataset.starting || share * DOWNLOAD < progress) return;
  if (share * DOWNLOAD > progress) dataset.starting = "going";
  progress = share * DOWNLOAD;
  find("#starting progress").setAttribute("value", String(progress));
}

/**
 * Never settles if this browser or this site cannot do it: the page then says why.
 * @param {import("./python.js").Python} python
 */
export async function startUp(python) {
  if (!dataset.unfit) dataset.starting = "going";
  python.onProgress = showProgress;
  if (!isKeptHere()) await new Promise((painted) => afterFrame(() => painted(null)));
  for (let wait = 500; !dataset.unfit; wait = Math.min(2 * wait, LONGEST_WAIT)) {
    try {
      await python.start();
      delete dataset.starting;
      return;
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name === "Interrupted") {
        dataset.starting = "stalled";
        await pause(wait);
      } else {
        console.error(error);
        dataset.unfit = name === "Outdated" ? "outdated" : "browser";
      }
    }
  }
  delete dataset.starting;
  await new Promise(() => {});
}
