/** The way to challenge a friend, in the corner that Give up leaves free when a game is over. */

import { challengeButton } from "../../shell/web/share.js";

/** @param {import("./pieces.js").Session} session */
export function sendButton(session) {
  const send = challengeButton(session.view, "quiet square corner send");
  const show = () => {
    const { status, code, day, link } = session.view;
    // A daily puzzle and a challenge offer this on their cards. A race's code may still be secret.
    send.hidden = session.watching || status !== "over" || !code || Boolean(day || link);
  };
  session.watch(show);
  show();
  return send;
}
