/**
 * Fetches what Python needs. A large file comes gzipped and in pieces, each named by its content:
 * so a download that breaks off goes on from the browser's cache, and no host has to compress it.
 */

const AT_ONCE = 4;

/** @typedef {[name: string, size: number]} Piece */

/**
 * What `parlour.hosts.offline.builder.python` writes. Names are relative to its own address.
 * @typedef {object} Contents
 * @property {string} loader
 * @property {string} runtime
 * @property {object} lock
 * @property {Record<"wasm" | "standard" | "parlour", Piece[]>} packed
 * @property {Record<string, string>} libraries the archive of each module left for later
 * @property {string} daily_seed
 * @property {string[]} features their packages
 */

/** @param {"Interrupted" | "Outdated"} name */
export const failure = (name) => Object.assign(new Error(name), { name });

/**
 * @param {URL} url whose content never changes
 * @param {(body: ArrayBuffer) => unknown} isWhole
 */
async function download(url, isWhole) {
  let status = 0;
  // The cache may hold something else, such as a hotel's login page.
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    try {
      const response = await fetch(url, { cache });
      const body = await response.arrayBuffer();
      if (response.ok && isWhole(body)) return body;
      status = response.status;
    } catch {
      status = 0;
    }
  }
  throw failure(status === 404 ? "Outdated" : "Interrupted");
}

/**
 * @param {URL} url
 * @returns {Promise<Contents>}
 */
export async function readContents(url) {
  const parse = (/** @type {ArrayBuffer} */ body) => JSON.parse(new TextDecoder().decode(body));
  return parse(await download(url, parse));
}

/**
 * @param {URL} base
 * @param {Piece[][]} files
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Blob[]>}
 */
export function downloadPacked(base, files, onProgress) {
  const total = files.flat().reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  /** @type {Promise<ArrayBuffer>[]} */
  const queue = [];

  /** @param {Piece} piece @param {unknown} turn */
  async function fetchPiece([name, size], turn) {
    await turn;
    const body = await download(new URL(name, base), ({ byteLength }) => byteLength === size);
    received += size;
    onProgress(received / total);
    return body;
  }

  return Promise.all(
    files.map(async (pieces) => {
      for (const piece of pieces) queue.push(fetchPiece(piece, queue.at(-AT_ONCE)));
      const packed = new Blob(await Promise.all(queue.slice(-pieces.length)));
      return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    }),
  );
}

/** For an import, which cannot wait for a promise. Workers may do this. @param {URL} url */
export function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw failure("Interrupted");
  return new Uint8Array(request.response);
}
