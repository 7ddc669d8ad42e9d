"""The static site's store in a real browser: without the site, or copied out of one and back."""

import shutil
from importlib.resources import files
from pathlib import Path

from parlour.hosts.offline.builder import npm
from parlour.hosts.offline.stores import offline_stores
from tests.support.installing import ROOT
from tests.support.sites import SUB_PATH, FileServer

SAMPLES = Path(__file__).parents[1] / "hosts/offline/samples"
NAME = f"parlour {SUB_PATH}/"

DELETE = "(name) => new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; })"

DUMP = """async (name) => {
  const result = (asked) => new Promise((done) => { asked.onsuccess = () => done(asked.result); });
  const database = await result(indexedDB.open(name));
  const [format, rows] = [{}, {}];
  for (const table of database.objectStoreNames) {
    const store = database.transaction(table).objectStore(table);
    const indexes = [...store.indexNames].map((index) => store.index(index)).map(
      ({ name, keyPath, multiEntry, unique }) => ({ name, keyPath, multiEntry, unique }));
    format[table] = { keyPath: store.keyPath, indexes };
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
    rows[table] = keys.map((key, n) => [key, values[n]]);
  }
  database.close();
  return { version: database.version, format, rows };
}"""

RESTORE = """([name, { version, format, rows }]) => new Promise((resolve, reject) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [table, { keyPath, indexes }] of Object.entries(format)) {
      const store = request.result.createObjectStore(table, { keyPath });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const [key, value] of rows[table]) store.add(value, keyPath ? undefined : key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
  request.onerror = () => reject(request.error);
})"""


STORAGE = """async ([name, given]) =>
  (await import("./static/any/hosts/offline/web/storage.js")).storage(name, given)"""

BLOCK = """async () => {
  indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
  return (await import("./static/any/hosts/offline/web/database.js")).canSave();
}"""


async def block(tab):
    assert not await tab.evaluate(BLOCK)


class StorageHost(FileServer):
    async def open_tab(self, browser, *, blocked=False):
        tab = await browser.new_page()
        await tab.goto(f"{self.url}/")
        if blocked:
            await block(tab)
        return tab


def storage_scripts(folder):
    scripts = folder / "static/any/hosts/offline/web"
    shutil.copytree(files("parlour.hosts.offline") / "web", scripts)
    (scripts / "npm/idb.js").write_bytes(npm.script(ROOT / "node_modules/idb"))
    return StorageHost(folder)


def stores_in(tab):
    return offline_stores(lambda name, given: tab.evaluate(STORAGE, [name, given]))


def dump(page):
    return page.evaluate(DUMP, NAME)


def restore(page, dumped):
    page.evaluate(RESTORE, [NAME, dumped])
