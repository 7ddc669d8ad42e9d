/**
 * Keeps Pyodide from using WebAssembly's garbage collection, which iOS 18.3 and later 18.x accept
 * and then crash on (WebKit bug 293113). It is in two tiny modules, and where they do not compile,
 * Pyodide does their work in JavaScript.
 */

/** An export of each. */
const WITH_GC = /trampoline_call|Jsv_GetError_import/;
const TINY = 4096;

/** For good, in this worker. Call it before importing Pyodide. */
export function refuseWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(checked(bytes)),
  });
}

/** @param {any} bytes */
function checked(bytes) {
  if (bytes.byteLength < TINY && WITH_GC.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("Garbage collection is not trusted here");
  }
  return bytes;
}
