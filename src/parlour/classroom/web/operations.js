/** What the pages of rooms ask of the server. */

import { addOperations } from "../../shell/web/operations.js";

addOperations({
  make_room: { route: "POST rooms?cookies=check", seconds: 30 },
  my_rooms: { route: "GET rooms", repeats: true },
  see_room: { route: "GET rooms/{code}", repeats: true },
  join_room: { route: "POST rooms/{code}/join?cookies=check" },
  edit_room: { route: "PATCH rooms/{code}" },
  close_room: { route: "DELETE rooms/{code}" },
  change_game: { route: "PUT rooms/{code}/game" },
  start_round: { route: "POST rooms/{code}/start" },
  room_results: { route: "GET rooms/{code}/results", repeats: true },
  see_class: { route: "GET rooms/{code}/class", repeats: true },
  what_to_teach: { route: "GET rooms/{code}/teaching", repeats: true, seconds: 30 },
  next_task: { route: "POST rooms/{code}/next", repeats: true },
  resume_homework: { route: "POST rooms/{code}/resume?cookies=check" },
  sign_out: { route: "POST rooms/{code}/sign-out" },
  end_round: { route: "POST rooms/{code}/end" },
  skip_turn: { route: "POST rooms/{code}/skip" },
  add_computer: { route: "POST rooms/{code}/players" },
  edit_member: { route: "PATCH rooms/{code}/players/{member}" },
  remove_member: { route: "DELETE rooms/{code}/players/{member}" },
  give_seat: { route: "PUT rooms/{code}/seats/{seat}" },
});
