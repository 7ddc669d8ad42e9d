/**
 * Lets a page and its worker call each other's functions. Unlike Comlink's, these calls can be
 * failed when the worker has ended.
 */

/**
 * @param {Pick<Worker, "postMessage" | "onmessage">} port
 * @param {Record<string, (...given: any[]) => unknown>} functions what the other side may call
 */
export function connect(port, functions) {
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let asked = 0;

  port.onmessage = async ({ data: { id, name, given, answer, failure } }) => {
    if (name) return port.postMessage({ id, ...(await perform(name, given)) });
    if (failure) waiting.get(id)?.reject(Object.assign(new Error(), failure));
    else waiting.get(id)?.resolve(answer);
    waiting.delete(id);
  };

  /** @param {string} name @param {unknown[]} given */
  async function perform(name, given) {
    try {
      return { answer: await functions[name](...given) };
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      return { failure: { name: error.name, message: error.message ?? String(error) } };
    }
  }

  return {
    /**
     * @param {string} name
     * @param {...unknown} given
     * @returns {Promise<any>}
     */
    ask(name, ...given) {
      const id = ++asked;
      port.postMessage({ id, name, given });
      return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
    },

    /** No answer will come any more. @param {Error} error */
    fail(error) {
      for (const { reject } of waiting.values()) reject(error);
      waiting.clear();
    },
  };
}
