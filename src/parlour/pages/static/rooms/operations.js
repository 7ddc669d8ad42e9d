/** What the pages of rooms ask of the server. */

import { addOperations } from "../shell/operations.js";

addOperations({
  make_room: { route: "POST rooms" },
  see_room: { route: "GET rooms/{code}", repeats: true },
  join_room: { route: "POST rooms/{code}/join" },
  edit_room: { route: "PATCH rooms/{code}" },
  close_room: { route: "DELETE rooms/{code}" },
  change_game: { route: "PUT rooms/{code}/game" },
  start_round: { route: "POST rooms/{code}/start" },
  end_round: { route: "POST rooms/{code}/end" },
  skip_turn: { route: "POST rooms/{code}/skip" },
  add_computer: { route: "POST rooms/{code}/players" },
  edit_member: { route: "PATCH rooms/{code}/players/{member}" },
  remove_member: { route: "DELETE rooms/{code}/players/{member}" },
  give_seat: { route: "PUT rooms/{code}/seats/{seat}" },
});
