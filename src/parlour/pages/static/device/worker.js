/** One Python, as `parlour.browser.application` or as `parlour.browser.searches`. */

import { downloadNow, readContents } from "./downloads.js";
import { connect } from "./messages.js";
import { startPyodide, WASM_PAGE } from "./pyodide.js";
import { storage } from "./storage.js";

/** Python's bytes, as Pyodide shows them. @typedef {{toJs: () => Uint8Array<ArrayBuffer>}} Bytes */

/** The function that the module's `start` returned. @type {(...given: unknown[]) => any} */
let answer;

const page = connect(/** @type {any} */ (self), {
  /**
   * @param {"application" | "searches"} part
   * @param {string} address of the site's `Contents`
   */
  async start(part, address) {
    const base = new URL(address);
    const contents = await readContents(base);
    const pyodide = await startPyodide(contents, base, (share) => page.ask("progress", share));
    const bridge = {
      storage,
      /** @param {Bytes} work @param {number} seconds */
      hand_over: (work, seconds) => page.ask("handOver", work.toJs(), seconds),
      start_kernel: startKernel,
      /** @param {string} module */
      fetch_library(module) {
        if (!Object.hasOwn(contents.libraries, module)) return "";
        const name = contents.libraries[module];
        if (!pyodide.FS.analyzePath(`/lib/${name}`).exists) {
          pyodide.FS.writeFile(`/lib/${name}`, downloadNow(new URL(name, base)), { canOwn: true });
        }
        return `/lib/${name}`;
      },
    };
    const { start } = pyodide.pyimport(`parlour.browser.${part}`);
    answer = part === "application" ? start(bridge, contents.daily_seed) : start(bridge);
  },

  /** @param {...unknown} given */
  async answer(...given) {
    const result = await answer(...given);
    try {
      return result.toJs({ create_pyproxies: false });
    } finally {
      result.destroy();
    }
  },
});

/**
 * See `parlour.kernels`.
 * @param {Bytes} wasm
 * @param {number} address
 * @param {number} size
 */
function startKernel(wasm, address, size) {
  /** @type {any} */
  const exports = new WebAssembly.Instance(new WebAssembly.Module(wasm.toJs())).exports;
  exports.memory.grow(Math.ceil(size / WASM_PAGE));
  const block = new Uint8Array(exports.memory.buffer, address, size);
  return (/** @type {string} */ entry, /** @type {Bytes} */ given) => {
    const message = given.toJs();
    block.set(message);
    exports[entry](address, size);
    return block.subarray(0, message.length);
  };
}
