/** This feature's card on the home page. */

import { listMyRooms } from "./mine.js";

const ROOMS_SHOWN = 4;

/** @param {HTMLElement} card */
export const show = (card) => listMyRooms(card, ROOMS_SHOWN);
