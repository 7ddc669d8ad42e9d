import { svg } from "./dom.js";

/**
 * Dark on white in either theme: not every camera reads the opposite.
 * @param {Parlour.QrCode} code
 * @param {string} label
 */
export const qrCode = ({ size, path }, label) =>
  svg(
    "svg",
    { class: "qr-code", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: path, stroke: "#000", "shape-rendering": "crispEdges" }),
  );

/** In groups, to be copied by hand. @param {string} key */
export const spaced = (key) => key.replace(/(.{4})(?=.)/g, "$1 ");
