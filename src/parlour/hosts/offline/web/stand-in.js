/**
 * Where a browser lets no site store anything, games are kept in memory until the page is closed.
 * This is as much of idb as the scripts in `stores/` use.
 */

/** @typedef {{key: IDBValidKey, value: any}} Row */
/** @typedef {{keyPath?: string | string[], multiEntry?: boolean}} Keying */

export class StandIn {
  /** @type {Record<string, Store>} */
  #stores = {};
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {string} name @param {Keying} [keying] */
  createObjectStore(name, keying = {}) {
    this.#stores[name] = new Store(keying, {}, new Map());
    return this.#stores[name];
  }

  /**
   * One at a time, on copies that count only if it succeeds.
   * @template T
   * @param {(stores: any) => Promise<T>} work
   */
  transact(work) {
    const doing = this.#latest.then(async () => {
      const copies = Object.entries(this.#stores).map(([name, store]) => [name, store.copy()]);
      const stores = Object.fromEntries(copies);
      const answer = await work(stores);
      this.#stores = stores;
      return answer;
    });
    this.#latest = doing.catch(() => {});
    return doing;
  }
}

class Store {
  /**
   * @param {Keying} keying
   * @param {Record<string, Keying>} indexes
   * @param {Map<string, Row>} rows by their keys as JSON
   */
  constructor(keying, indexes, rows) {
    this.keying = keying;
    this.indexes = indexes;
    this.rows = rows;
  }

  copy = () => new Store(this.keying, this.indexes, new Map(this.rows));

  /** @param {string} name @param {Keying["keyPath"]} keyPath @param {Keying} [more] */
  createIndex(name, keyPath, more) {
    this.indexes[name] = { keyPath, ...more };
  }

  /** @param {any} value @param {IDBValidKey} key */
  put(value, key = keyOf(value, this.keying)) {
    // Throws if it is no key.
    IDBKeyRange.only(key);
    this.rows.set(JSON.stringify(key), { key, value });
  }

  /** @param {any} value @param {IDBValidKey} key */
  add(value, key) {
    if (this.rows.has(JSON.stringify(key))) throw new DOMException("", "ConstraintError");
    this.put(value, key);
  }

  /** @param {IDBValidKey | IDBKeyRange} keys */
  delete(keys) {
    for (const { key } of among([...this.rows.values()], keys)) {
      this.rows.delete(JSON.stringify(key));
    }
  }

  get = (/** @type {IDBValidKey} */ key) => this.rows.get(JSON.stringify(key))?.value;
  getAll = (/** @type {IDBKeyRange} */ keys) => reading([...this.rows.values()]).getAll(keys);
  getAllKeys = (/** @type {IDBKeyRange} */ keys) =>
    among([...this.rows.values()], keys).map(({ key }) => key);

  /** @param {string} name */
  index(name) {
    const keying = this.indexes[name];
    const rows = [...this.rows.values()].flatMap(({ value }) => {
      const found = keyOf(value, keying);
      /** @type {IDBValidKey[]} */
      const keys = keying.multiEntry ? found : found ? [found] : [];
      const distinct = new Map(keys.map((key) => [JSON.stringify(key), key]));
      return [...distinct.values()].map((key) => ({ key, value }));
    });
    return reading(rows);
  }
}

/** @param {Row[]} rows */
function reading(rows) {
  return {
    getAll: (/** @type {IDBKeyRange} */ keys) => among(rows, keys).map(({ value }) => value),

    /** Always from the last to the first. @param {IDBKeyRange} keys */
    *iterate(keys) {
      /** @type {IDBValidKey | undefined} */
      let limit;
      const skipTo = (/** @type {IDBValidKey} */ key) => {
        limit = key;
      };
      for (const row of among(rows, keys).reverse()) {
        if (!limit || !isBefore(limit, row.key)) yield { ...row, continue: skipTo };
      }
    },
  };
}

/** In order. @param {Row[]} rows @param {IDBValidKey | IDBKeyRange} [keys] */
function among(rows, keys) {
  const range = keys === undefined || keys instanceof IDBKeyRange ? keys : IDBKeyRange.only(keys);
  const found = rows.filter(({ key }) => range?.includes(key) ?? true);
  return found.sort((a, b) => (isBefore(a.key, b.key) ? -1 : 1));
}

/** @param {IDBValidKey} a @param {IDBValidKey} b */
const isBefore = (a, b) => IDBKeyRange.upperBound(b, true).includes(a);

/** @param {any} value @param {Keying} keying */
const keyOf = (value, { keyPath = "" }) =>
  typeof keyPath === "string" ? value[keyPath] : keyPath.map((name) => value[name]);
