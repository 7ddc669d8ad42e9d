/**
 * Keeps a Python that has just started, so that the next need only be copied into memory. It holds
 * nothing of the player's, and nothing is lost if the browser drops it.
 */

/** One origin may hold several sites. This file is `static/VERSION/device/` under its own. */
const CACHE = `parlour snapshot ${new URL("../../../", import.meta.url).pathname}`;
const PARTS = ["wasm", "standard", "parlour", "memory"];
/** It takes a quarter of this, and must not crowd out the games. */
const ROOM_NEEDED = 200e6;

/**
 * @param {URL} build
 * @returns {Promise<Response[] | null>} the files of `Contents.packed`, unpacked, and the memory
 */
export async function findSnapshot(build) {
  try {
    const finding = PARTS.map((part) => caches.match(`${build}?${part}`, { cacheName: CACHE }));
    const parts = (await Promise.all(finding)).flatMap((part) => part ?? []);
    return parts.length === PARTS.length ? parts : null;
  } catch {
    // Plain HTTP has no caches.
    return null;
  }
}

/**
 * @param {URL} build
 * @param {Blob[]} parts
 */
export async function keepSnapshot(build, parts) {
  await dropSnapshot();
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage < ROOM_NEEDED) return;
  const cache = await caches.open(CACHE);
  for (const [n, part] of PARTS.entries()) {
    await cache.put(`${build}?${part}`, new Response(parts[n]));
  }
}

export const dropSnapshot = () => caches.delete(CACHE);
