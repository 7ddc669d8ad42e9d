/** One Python, as `parlour.hosts.offline.application` or as `parlour.hosts.offline.searches`. */

import { canSave } from "./database.js";
import { downloadNow, readContents } from "./downloads.js";
import { KERNEL } from "./kernel.js";
import { askKernelApart, interruptKernel } from "./kernel-apart.js";
import { connect } from "./messages.js";
import { startPyodide } from "./pyodide.js";
import { storage } from "./storage.js";
import { refuseWasmGc } from "./wasm-gc.js";

/** Python's bytes, as Pyodide shows them. @typedef {{toJs: () => Uint8Array<ArrayBuffer>}} Bytes */

/** The function that the module's `start` returned. @type {(...given: unknown[]) => any} */
let answer;

const canSuspend = "Suspending" in WebAssembly;
// A worker cannot tell an iPad from a Mac. But only suspending needs it, and iOS 18 cannot suspend.
if (!canSuspend) refuseWasmGc();

const page = connect(/** @type {any} */ (self), {
  /**
   * @param {"application" | "searches"} part
   * @param {string} address of the site's `Contents`
   */
  async start(part, address) {
    const base = new URL(address);
    const asking = part === "application" && canSave().then((can) => can || page.ask("unsaved"));
    const contents = await readContents(base);
    const pyodide = await startPyodide(contents, base, (share) => page.ask("progress", share));
    // For the browser's console, and for the tests that compare this Python with a server's.
    Object.assign(self, { pyodide });
    await asking;
    const bridge = {
      storage,
      /** @param {Bytes} work @param {number} seconds */
      hand_over: (work, seconds) => page.ask("handOver", work.toJs(), seconds),
      wait_for: canSuspend ? pyodide.pyimport("pyodide.ffi.run_sync") : undefined,
      /** @param {string} name @param {...(Bytes | string | number)} given */
      ask_kernel: (name, ...given) => KERNEL[name](...given.map(fromPython)),
      /** @param {string} name @param {...(Bytes | string | number)} given */
      ask_kernel_apart: (name, ...given) => askKernelApart(name, given.map(fromPython)),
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
    const { start } = pyodide.pyimport(`parlour.hosts.offline.${part}`);
    const own = part === "application" ? [contents.daily_seed, ...contents.features] : [];
    answer = start(bridge, ...own);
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

  interruptKernel,
});

/** @param {Bytes | string | number} value */
const fromPython = (value) => (typeof value === "object" ? value.toJs() : value);
