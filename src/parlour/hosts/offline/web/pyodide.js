/** Starts Pyodide in a worker, with Parlour's modules on its disk. */

import { downloadPacked, failure } from "./downloads.js";

const STANDARD_LIBRARY = "standard.zip";

/** @typedef {import("./downloads.js").Contents} Contents */

/**
 * @param {Contents} contents
 * @param {URL} base its address
 * @param {(share: number) => void} onProgress
 */
export async function startPyodide(contents, base, onProgress) {
  const { packed } = contents;
  const [load, [wasm, standard, parlour]] = await Promise.all([
    importLoader(contents, base),
    downloadPacked(base, [packed.wasm, packed.standard, packed.parlour], onProgress),
  ]);
  const pyodide = await loadFrom(load, await wasm.arrayBuffer(), standard);
  unpack(await parlour.arrayBuffer(), pyodide.FS);
  return pyodide;
}

/**
 * @param {Contents} contents
 * @param {URL} base
 * @returns {Promise<() => Promise<any>>} `loadPyodide`
 */
async function importLoader({ loader, runtime, lock }, base) {
  const importing = [loader, runtime].map((name) => import(new URL(name, base).href));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(importing).catch(
    (error) => Promise.reject(error instanceof TypeError ? failure("Interrupted") : error),
  );
  const files = { indexURL: base.href, stdLibURL: STANDARD_LIBRARY, lockFileContents: lock };
  return () => loadPyodide({ ...files, createPyodideModule });
}

/**
 * Pyodide can be given its two large files only as addresses, and waits for ever if it cannot
 * instantiate its module. So while it loads, both requests are answered from here.
 * @param {() => Promise<any>} load
 * @param {ArrayBuffer} wasm
 * @param {Blob} standard
 */
async function loadFrom(load, wasm, standard) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith(STANDARD_LIBRARY) ? standard : null);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = WebAssembly.instantiate(wasm, imports);
        instantiating.catch(reject);
        return instantiating;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * Parlour reads data files that lie beside its modules, so it cannot stay in an archive.
 * @param {ArrayBuffer} bundle a line of JSON with each file's path and size, and then the files
 * @param {any} disk Emscripten's file system
 */
function unpack(bundle, disk) {
  const bytes = new Uint8Array(bundle);
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
