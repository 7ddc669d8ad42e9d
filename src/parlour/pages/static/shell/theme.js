// A classic script in the head: it runs before the first paint, so a dark page never flashes white.
(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    let chosen = "";
    try {
      chosen = JSON.parse(localStorage.getItem("parlour.theme") ?? '""');
    } catch {
      // Storage is blocked, so follow the system.
    }
    const dark = chosen === "dark" || (chosen !== "light" && system.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", paint);
  addEventListener("preference", paint);
  paint();
})();
