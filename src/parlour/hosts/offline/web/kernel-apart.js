/** Asks a kernel in `kernel-worker.js`, so that the Python which waits for it can answer moves. */

import { connect } from "./messages.js";

/** @type {{worker: Worker, link: ReturnType<typeof connect>} | undefined} */
let apart;
let busy = false;

/**
 * @param {string} name of a function in `kernel.js`
 * @param {unknown[]} given
 */
export async function askKernelApart(name, given) {
  if (!apart || name === "start") {
    // Only the end of its worker frees the last kernel's memory at once.
    apart?.worker.terminate();
    const worker = new Worker(new URL("kernel-worker.js", import.meta.url), { type: "module" });
    worker.onerror = interruptKernel;
    apart = { worker, link: connect(worker, {}) };
  }
  busy = true;
  try {
    return await apart.link.ask(name, ...given);
  } finally {
    busy = false;
  }
}

/** Fails the search that is waiting, if any. The next starts its kernel again. */
export function interruptKernel() {
  if (!busy) return;
  apart?.worker.terminate();
  apart?.link.fail(new Error("The kernel gave no answer"));
}
