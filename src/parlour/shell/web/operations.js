/** What pages may ask for. Rooms and the network add operations of their own. */

/**
 * @typedef {object} Operation
 * @property {string} route on a server, under `api/`
 * @property {boolean} [repeats] doing it twice does no harm, so it is repeated without asking
 * @property {boolean} [ticketed] it makes something, so all its tries carry one `ticket`
 * @property {number} [seconds] to wait for an answer, if longer than usual
 */

/** @type {Record<string, Operation>} */
export const OPERATIONS = {
  start: { route: "POST games", ticketed: true, seconds: 30 },
  again: { route: "POST games/{id}/again", ticketed: true, seconds: 30 },
  see: { route: "GET games/{id}", repeats: true },
  move: { route: "POST games/{id}/moves", repeats: true },
  computer_move: { route: "POST games/{id}/computer", repeats: true, seconds: 60 },
  replay: { route: "GET games/{id}/replay", repeats: true, seconds: 60 },
  advice: { route: "POST games/{id}/advice", seconds: 60 },
  coach: { route: "POST advice/{game}", repeats: true, seconds: 60 },
  daily: { route: "GET daily/{game}/{day}", repeats: true },
  open_daily: { route: "POST daily/{game}/{day}", seconds: 30 },
  me: { route: "GET me", repeats: true },
  choices: { route: "GET me/choices/{game}", repeats: true },
  history: { route: "GET me/games", repeats: true },
  statistics: { route: "GET me/statistics", repeats: true },
  export: { route: "GET me/export", seconds: 60 },
  profiles: { route: "GET me/profiles", repeats: true },
  add_profile: { route: "POST me/profiles" },
  use_profile: { route: "POST me/profiles/{id}/use" },
  edit_profile: { route: "PUT me/profile" },
  load: { route: "POST me/load", seconds: 300 },
  delete_me: { route: "DELETE me" },
  // Only a server has these.
  choose_language: { route: "PUT me/language" },
  rename: { route: "PUT me/name" },
  offer_transfer: { route: "POST me/transfer" },
  redeem_transfer: { route: "POST me/transfer/redeem" },
  leaderboard: { route: "GET leaderboards/{name}", repeats: true },
};

/** @param {Record<string, Operation>} more */
export const addOperations = (more) => Object.assign(OPERATIONS, more);
