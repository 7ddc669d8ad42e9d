/** Runs one of `parlour.kernels`: the one that was started last. */

const WASM_PAGE = 2 ** 16;

/** @type {any} */
let exports;
/** @type {Uint8Array} */
let block;

/** @type {Record<string, (...given: any[]) => unknown>} */
export const KERNEL = {
  /**
   * @param {Uint8Array<ArrayBuffer>} wasm
   * @param {number} address
   * @param {number} size
   */
  start(wasm, address, size) {
    exports = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports;
    exports.memory.grow(Math.ceil(size / WASM_PAGE));
    block = new Uint8Array(exports.memory.buffer, address, size);
  },

  /**
   * @param {string} entry
   * @param {Uint8Array} message
   */
  run(entry, message) {
    block.set(message);
    exports[entry](block.byteOffset, block.length);
    return block.slice(0, message.length);
  },
};
