/** The road of the Journey: it winds through the stops, however many fit in a line. */

import { fill, svg } from "../../shell/web/dom.js";

/** In pixels: the least width of a stop with its name. */
const STOP_WIDTH = 104;
/** As in journey.css. Two to five stops can share a line of these evenly. */
const COLUMNS_A_STOP = 12;

/** @param {HTMLElement} journey */
export function windRoad(journey) {
  const road = svg("svg", { class: "road", "aria-hidden": true });
  journey.append(road);
  let width = 0;
  new ResizeObserver(() => {
    if (width === journey.clientWidth || !journey.isConnected) return;
    width = journey.clientWidth;
    // Not in this callback: laying out the stops changes the size that is being observed.
    requestAnimationFrame(layOut);
  }).observe(journey);

  function layOut() {
    const across = Math.min(Math.max(Math.floor(journey.clientWidth / STOP_WIDTH), 3), 5);
    journey.style.setProperty("--across", String(across));
    let line = 0;
    for (const list of journey.querySelectorAll("ol")) {
      const stops = [...list.querySelectorAll("li")];
      // Every line reaches from side to side, and begins where the one before it ended.
      for (
        let lines = Math.ceil(stops.length / across), row = 1;
        lines > 0;
        lines--, row++, line++
      ) {
        const inLine = stops.splice(0, Math.ceil(stops.length / lines));
        if (line % 2) inLine.reverse();
        inLine.forEach(({ style }, i) => {
          style.gridRow = String(row);
          style.gridColumnStart = String(
            1 + (COLUMNS_A_STOP * (across - 1) * i) / (inLine.length - 1),
          );
        });
      }
    }
    const d = trace(journey);
    fill(road, svg("path", { d }), svg("path", { d }));
  }
  layOut();
}

/** A region's scenery is fetched only when it comes into view. @param {HTMLElement} journey */
export function revealScenery(journey) {
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) target.classList.add("near");
    }
  });
  for (const stretch of journey.querySelectorAll(".stretch")) watcher.observe(stretch);
}

/** @param {HTMLElement} journey */
function trace(journey) {
  const origin = journey.getBoundingClientRect();
  const centres = [...journey.querySelectorAll(".medal")].map((medal) => {
    const { left, top, width, height } = medal.getBoundingClientRect();
    return [left + width / 2 - origin.left, top + height / 2 - origin.top];
  });
  const swing = (journey.querySelector("li")?.clientWidth ?? 0) * 0.72;
  return centres
    .map(([x, y], i) => {
      if (i === 0) return `M${x} ${y}`;
      const [fromX, fromY] = centres[i - 1];
      if (Math.abs(y - fromY) < 1) return `L${x} ${y}`;
      // Down to the next line in a bend, which passes beside the stop's name.
      const out = x + (fromX > origin.width / 2 ? swing : -swing);
      return `C${out} ${fromY} ${out} ${y} ${x} ${y}`;
    })
    .join("");
}
