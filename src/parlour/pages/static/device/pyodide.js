/** Starts Pyodide in a worker, with Parlour's own compiled library. */

import { downloadPacked, failure } from "./downloads.js";

const STANDARD_LIBRARY = "standard.zip";

/**
 * @param {import("./downloads.js").Contents} contents
 * @param {URL} base
 * @param {(share: number) => void} onProgress
 */
export async function startPyodide({ loader, runtime, lock, packed }, base, onProgress) {
  const files = [packed.wasm, packed.standard, packed.parlour];
  const { arrived, streams } = downloadPacked(base, files, onProgress);
  const headers = { "Content-Type": "application/wasm" };
  const importing = [loader, runtime].map((name) =>
    import(new URL(name, base).href).catch((error) => {
      throw error instanceof TypeError ? failure("Interrupted") : error;
    }),
  );
  const reading = Promise.all([
    WebAssembly.compileStreaming(new Response(streams[0], { headers })),
    new Response(streams[1]).arrayBuffer(),
    new Response(streams[2]).arrayBuffer(),
  ]);
  // A broken download breaks the streams too, but its own error says more.
  reading.catch(() => {});
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    ...importing,
    arrived,
  ]);
  const [module, standard, parlour] = await reading;
  const pyodide = await supplying(module, standard, () =>
    loadPyodide({
      indexURL: base.href,
      stdLibURL: STANDARD_LIBRARY,
      lockFileContents: lock,
      createPyodideModule,
    }),
  );
  unpack(parlour, pyodide.FS);
  return pyodide;
}

/**
 * Pyodide can be given its two large files only as addresses, and waits for ever if it cannot
 * instantiate its module. So while it loads, both requests are answered from here.
 * @param {WebAssembly.Module} module
 * @param {ArrayBuffer} standard
 * @param {() => Promise<any>} load
 */
async function supplying(module, standard, load) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith(STANDARD_LIBRARY) ? standard : null);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instantiating = WebAssembly.instantiate(module, imports);
        instantiating.catch(reject);
        return { module, instance: await instantiating };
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
