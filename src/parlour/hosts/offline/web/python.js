/** A Python in a worker, as the page sees it. It starts when it is needed, and again after a crash. */

import { address } from "../../../shell/web/addresses.js";
import { find } from "../../../shell/web/dom.js";
import { connect } from "./messages.js";

/** Names this build of the site, and the file that lists its Python. */
export const BUILD = find('meta[name="parlour-build"]').getAttribute("content");

export class Python {
  /** @type {{worker: Worker, link: ReturnType<typeof connect>, started: Promise<void>} | null} */
  #running = null;
  #part;
  /** @type {(share: number) => void} */
  onProgress = () => {};
  #functions;

  /**
   * @param {"application" | "searches"} part
   * @param {Parameters<typeof connect>[1]} [functions] what `worker.js` may ask of the page
   */
  constructor(part, functions = {}) {
    this.#part = part;
    this.#functions = functions;
  }

  /** Rejects with an error named Interrupted or Outdated if a download fails. */
  start() {
    return this.#run().started;
  }

  /** @param {...unknown} given */
  async ask(...given) {
    const { link, started } = this.#run();
    await started;
    try {
      return await link.ask("answer", ...given);
    } catch (error) {
      // Anything but an exception in Python leaves the interpreter unfit for use.
      const broken = /** @type {Error} */ (error).name !== "PythonError";
      if (broken && this.#running?.link === link) this.stop();
      throw error;
    }
  }

  interruptKernel() {
    this.#running?.link.ask("interruptKernel").catch(() => {});
  }

  stop(name = "Stopped") {
    this.#running?.worker.terminate();
    this.#running?.link.fail(Object.assign(new Error(name), { name }));
    this.#running = null;
  }

  #run() {
    if (this.#running) return this.#running;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const progress = (/** @type {number} */ share) => this.onProgress(share);
    const link = connect(worker, { ...this.#functions, progress });
    // A script that did not arrive gives a bare event, with no message.
    worker.onerror = ({ message }) => this.stop(message ? "Crashed" : "Interrupted");
    const started = link.ask("start", this.#part, address(`python/${BUILD}.json`));
    started.catch(() => this.#running?.link === link && this.stop());
    this.#running = { worker, link, started };
    return this.#running;
  }
}
