// A classic script in the head, in old syntax, so that it runs where the modules cannot. It does what
// a server would do first: it picks the language. And it turns away a browser that is too old.
(() => {
  const html = document.documentElement;
  const script = /** @type {HTMLElement} */ (document.currentScript);
  const languages = String(script.dataset.languages).split(" ");
  const rest = location.search + location.hash;

  function wanted() {
    const liked = (navigator.languages || []).map((tag) => tag.split("-")[0].toLowerCase());
    try {
      liked.unshift(JSON.parse(localStorage.getItem("parlour.language") || "null"));
    } catch (_) {
      // Storage is blocked, so follow the browser.
    }
    return liked.filter((code) => languages.indexOf(code) >= 0)[0] || "en";
  }

  /** Every browser that has all this has module workers too. */
  function isAble() {
    // The smallest module with a vector in it, as the kernels need those.
    const vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
    return (
      ["WebAssembly", "Worker", "DecompressionStream"].every((name) => name in window) &&
      WebAssembly.validate(new Uint8Array(vectors))
    );
  }

  // English is each folder's index.html, and the other languages lie beside it.
  if (html.lang === "en" && wanted() !== "en") return location.replace(`${wanted()}.html${rest}`);
  if (location.protocol === "file:") html.dataset.unfit = "file";
  else if (!isAble()) html.dataset.unfit = "browser";
  else if (!/\/$/.test(location.pathname)) history.replaceState(history.state, "", `./${rest}`);
})();
