// Serves one build of the site from the browser's cache. The builder puts two constants before this:
// BUILD, its name, and FILES, which gives each path's digest and type.
//
// A file is kept under its digest. So an update fetches only what has changed, a download that
// breaks off goes on where it stopped, and no build can be served a file of another.

const ROOT = new URL("./", self.location.href);
const CACHE = `parlour ${ROOT.pathname}`;
const AT_ONCE = 4;

const keyOf = (path) => new URL(`kept/${FILES[path].digest}`, ROOT).href;

self.addEventListener("install", (event) => event.waitUntil(keepAll()));

self.addEventListener("activate", (event) => event.waitUntil(dropOthers()));

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(ROOT.href)) return;
  const path = url.pathname.slice(ROOT.pathname.length).replace(/(^|\/)$/, "$1index.html");
  if (Object.hasOwn(FILES, path)) {
    event.respondWith(serve(path, event.request));
  } else if (Object.hasOwn(FILES, `${path}/index.html`)) {
    event.respondWith(Response.redirect(new URL(`${path}/${url.search}`, ROOT)));
  }
});

const ANSWERS = {
  // The browser, or another site on this origin, may have emptied the cache.
  async keepAll() {
    await keepAll();
    return BUILD;
  },
  claim: () => self.clients.claim(),
  async isAlone() {
    const tabs = await self.clients.matchAll({ includeUncontrolled: true });
    return tabs.filter(({ url }) => url.startsWith(ROOT.href)).length <= 1;
  },
  async takeOver() {
    self.skipWaiting();
  },
};

self.addEventListener("message", (event) => {
  const answering = ANSWERS[event.data]().catch(() => null);
  event.waitUntil(answering.then((answer) => event.ports[0]?.postMessage(answer)));
});

async function serve(path, request) {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE }).catch(() => null);
  return kept ?? fetch(request);
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(keyOf(path)));
  const fetchMissing = async () => {
    for (let path = missing.shift(); path; path = missing.shift()) {
      const headers = { "Content-Type": FILES[path].type };
      await cache.put(keyOf(path), new Response(await download(path), { headers }));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchMissing));
}

async function download(path) {
  // Most files have just been fetched by the page.
  for (const cache of ["force-cache", "reload"]) {
    const response = await fetch(new URL(path.replace(/index\.html$/, ""), ROOT), { cache });
    const body = await response.arrayBuffer();
    if (response.ok && (await isOfThisBuild(path, body))) return body;
  }
  throw new Error(`${path} is not the file of build ${BUILD}`);
}

async function isOfThisBuild(path, body) {
  // Some hosts add to a page, or rewrite its links.
  if (path.endsWith(".html")) return new TextDecoder().decode(body).includes(BUILD);
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const digest = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return digest.startsWith(FILES[path].digest);
}

async function dropOthers() {
  // Earlier builds kept 46 MB of Python's memory there.
  await caches.delete(`parlour snapshot ${ROOT.pathname}`);
  // A later build may be on its way into the same cache.
  if (self.registration.installing || self.registration.waiting) return;
  const [cache, own] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  const others = (await cache.keys()).filter(({ url }) => !own.has(url));
  await Promise.all(others.map((request) => cache.delete(request)));
}
