// A classic script in the head. It runs before the first paint, so a dark page never flashes white,
// and it runs where the modules do not, so a browser that is too old is told so.
(() => {
  const { dataset } = document.documentElement;
  addEventListener("DOMContentLoaded", () => {
    if (!("begun" in dataset || "unfit" in dataset)) dataset.broken = "";
  });
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    let chosen = "";
    try {
      chosen = JSON.parse(localStorage.getItem("parlour.theme") || '""');
    } catch (_blocked) {
      // Storage is blocked, so follow the system.
    }
    const dark = chosen === "dark" || (chosen !== "light" && system.matches);
    dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", paint);
  addEventListener("preference", paint);
  paint();
})();
