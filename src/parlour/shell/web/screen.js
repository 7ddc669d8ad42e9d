/** The life of the screen on show. One document shows one screen after another. */

let current = new AbortController();

/** Aborted when the player leaves this screen. */
export const screenSignal = () => current.signal;

export function leaveScreen() {
  current.abort();
  current = new AbortController();
}
