"""Copies a site's IndexedDB out of a browser and into one, with its format."""

from pathlib import Path

from tests.support.sites import SUB_PATH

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


def dump(page):
    return page.evaluate(DUMP, NAME)


def restore(page, dumped):
    page.evaluate(RESTORE, [NAME, dumped])
