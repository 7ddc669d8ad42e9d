/** Draws particles off the page's thread, so that no burst keeps the page from a finger. */

import { flightOn } from "./flight.js";

/** @param {MessageEvent<OffscreenCanvas>} first the canvas; every later message is a throw */
self.onmessage = (first) => {
  const fly = flightOn(first.data);
  self.onmessage = ({ data }) => fly(data);
};
