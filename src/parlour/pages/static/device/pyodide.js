/** Starts Pyodide in a worker, with Parlour's modules imported. */

import { downloadPacked, failure } from "./downloads.js";
import { WASM_PAGE } from "./kernel.js";
import { dropSnapshot, findSnapshot, keepSnapshot } from "./snapshot.js";

const STANDARD_LIBRARY = "standard.zip";

/**
 * Frees a large buffer at once, where a browser can. Pyodide would hold on to its snapshot for good.
 * @param {ArrayBuffer & {transfer?: (size: number) => unknown}} buffer
 */
const release = (buffer) => buffer.transfer?.(0);

/** @typedef {import("./downloads.js").Contents} Contents */

/**
 * @param {Contents} contents
 * @param {URL} base its address
 * @param {(share: number) => void} onProgress
 */
export async function startPyodide(contents, base, onProgress) {
  const [loading, snapshot] = [importLoader(contents, base), findSnapshot(base)];
  loading.catch(() => {});
  const kept = await snapshot;
  if (kept) {
    try {
      return await restore(loading, kept);
    } catch (error) {
      console.warn("The snapshot cannot be used:", error);
      await dropSnapshot();
      throw failure("Interrupted");
    }
  }
  const { wasm, standard, parlour } = contents.packed;
  const files = await downloadPacked(base, [wasm, standard, parlour], onProgress);
  const mayKeep = "caches" in globalThis;
  const responses = files.map((file) => new Response(file));
  const pyodide = await start(loading, responses, { _makeSnapshot: mayKeep });
  pyodide.runPython("import parlour.browser.application, parlour.browser.searches");
  if (mayKeep) {
    const memory = pyodide.makeMemorySnapshot();
    keepSnapshot(base, [...files, new Blob([memory])]).catch(() => {});
    release(memory.buffer);
  }
  return pyodide;
}

/**
 * @param {ReturnType<typeof importLoader>} loading
 * @param {Response[]} kept
 */
async function restore(loading, kept) {
  const memory = kept[3].arrayBuffer();
  const pyodide = await start(loading, kept, { _loadSnapshot: memory });
  release(await memory);
  // Or every start would draw the same numbers.
  pyodide.pyimport("random").seed();
  return pyodide;
}

/**
 * @param {Contents} contents
 * @param {URL} base
 * @returns {Promise<(options: object) => Promise<any>>} `loadPyodide`
 */
async function importLoader({ loader, runtime, lock }, base) {
  const importing = [loader, runtime].map((name) => import(new URL(name, base).href));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(importing).catch(
    (error) => Promise.reject(error instanceof TypeError ? failure("Interrupted") : error),
  );
  const files = { indexURL: base.href, stdLibURL: STANDARD_LIBRARY, lockFileContents: lock };
  return (options) => loadPyodide({ ...files, createPyodideModule, ...options });
}

/**
 * Pyodide can be given its two large files only as addresses, and waits for ever if it cannot
 * instantiate its module. So while it loads, both requests are answered from here.
 * @param {ReturnType<typeof importLoader>} loading
 * @param {Response[]} files
 * @param {{_makeSnapshot?: boolean, _loadSnapshot?: Promise<ArrayBuffer>}} options
 */
async function start(loading, [wasm, standard, parlour], options) {
  const compiling = wasm
    .arrayBuffer()
    .then((bytes) => WebAssembly.compile(bytes).finally(() => release(bytes)));
  const [load, module, bundle] = await Promise.all([loading, compiling, parlour.arrayBuffer()]);
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async (url) =>
    String(url).endsWith(STANDARD_LIBRARY) ? standard : new Response();
  try {
    const pyodide = await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = instantiate(module, imports, options._loadSnapshot);
        instantiating.catch(reject);
        return instantiating;
      };
      load(options).then(resolve, reject);
    });
    unpack(bundle, pyodide.FS);
    return pyodide;
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports | undefined} imports
 * @param {Promise<ArrayBuffer>} [snapshot]
 */
async function instantiate(module, imports, snapshot) {
  const instance = await WebAssembly.instantiate(module, imports);
  // Pyodide itself makes no room for a snapshot that is larger than its first memory.
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const lacking = ((await snapshot)?.byteLength ?? 0) - memory.buffer.byteLength;
  if (lacking >= WASM_PAGE) memory.grow(Math.floor(lacking / WASM_PAGE));
  return { module, instance };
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
