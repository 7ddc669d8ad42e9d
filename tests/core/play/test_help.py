"""Help belongs to the puzzle, not to the go."""

import json

import pytest

from parlour import fields
from parlour.core.play.help import HELP_LASTS
from tests.support.servers import ok

GIVE_UP, NEXT = {"give_up": True}, {"next": True}


def earned(player, game):
    """The stars of the ladder's first puzzle, and those of them that are solid."""
    choices = player("choices", game=game)
    first = choices["ladder"][0] if game == "fields" else choices["chapters"][0]["puzzles"][0]
    return first["stars"], first["unaided"]


def take_a_hint(player, view):
    player.ask(view, "hint" if view["game"] == "fields" else "reasoning")


def see_the_answer(player, view):
    ended = player.play(view, GIVE_UP)
    if view["game"] == "fields":
        player.ask(ended, "review")


@pytest.mark.parametrize("game", ["icecream", "fields"])
@pytest.mark.parametrize("get_help", [take_a_hint, see_the_answer])
def test_another_go_that_day_is_helped_and_the_next_day_is_not(
    game, get_help, ada, new_player, clock
):
    get_help(ada, ada.start(game, puzzle=1))
    assert not ada.start(game, puzzle=2)["hinted"]
    assert not new_player().start(game, puzzle=1)["hinted"]
    clock.advance(HELP_LASTS - 60)
    second = ada.start(game, puzzle=1)
    assert second["hinted"]
    ada.solve(second)
    assert earned(ada, game) == (3, 0)
    clock.advance(HELP_LASTS + 60)
    ada.solve(ada.start(game, puzzle=1))
    assert earned(ada, game) == (3, 3)


def test_losing_a_board_is_no_help_until_it_is_reviewed(ada):
    lost = ada.play(ada.start("fields"), GIVE_UP)
    assert not ada.play(ada("again", id=lost["id"]), GIVE_UP)["hinted"]
    ada.ask(lost, "review")
    assert ada("again", id=lost["id"], options={"practice": True})["hinted"]


def test_a_review_leaves_the_reviewed_game_its_best_and_the_next_go_sets_none(ada):
    view = ada.start("fields")
    lost = ada.play(view, ada.solution(view)[0], GIVE_UP)
    ada.ask(lost, "review")
    assert not ada("see", id=lost["id"])["hinted"]
    ada.solve(ada("again", id=lost["id"]))
    assert ada("me")["best"]["fields"] == lost["score"] > 0
    stop = ada("choices", game="fields")["journey"][0]
    assert (stop["stars"], stop["unaided"], stop["challenge_met"]) == (3, 0, False)


def test_going_back_into_a_reviewed_game_is_helped(ada):
    view = ada.start("fields", board=["AAAAA"])
    stuck = ada.play(view, {"path": ["a1", "b1", "c1", "d1"]})
    stuck = ada.play(stuck, {"undo": True}, {"path": ["b1", "c1", "d1", "e1"]})
    assert (stuck["ending"], stuck["hinted"]) == ("stuck", False)
    ada.ask(stuck, "review")
    assert ada.play(stuck, {"retry": True})["hinted"]


def test_a_run_that_comes_to_a_helped_board_keeps_only_what_it_had_earned(ada):
    ada.solve(ada.start("fields", practice=True))
    ada.ask(ada.start("fields", level=2, practice=True), "hint")
    first = ada.solve(ada.start("fields"))
    assert not first["hinted"]
    assert ada.solve(ada.play(first, NEXT))["hinted"]
    assert ada("me")["best"] == {"fields": first["score"], "fields.board.1": first["score"]}
    assert [stop["unaided"] for stop in ada("choices", game="fields")["journey"][:2]] == [3, 0]


def test_a_paused_game_is_helped_by_practice_on_its_board(ada):
    paused = ada.play(ada.start("fields"), {"pause": True})
    ada.ask(ada.start("fields", practice=True), "clearable")
    assert ada.play(paused, {"resume": True})["hinted"]


def test_a_copy_of_a_board_is_the_same_puzzle(ada):
    board = ada.play(ada.start("fields", puzzle=3), GIVE_UP)["start"]
    ada.ask(ada.start("fields", board=board), "hint")
    assert ada.start("fields", puzzle=3)["hinted"]


def test_a_hint_on_one_code_is_no_help_with_the_next(ada):
    ada.ask(ada.start("icecream"), "hint")
    assert not ada.start("icecream")["hinted"]


def test_a_file_keeps_what_a_game_had_earned_before_its_help(ada, new_player):
    practised = ada.play(ada.solve(ada.start("fields", practice=True)), NEXT)
    ada.ask(practised, "hint")
    elsewhere = new_player()
    elsewhere("load", data=json.dumps(ada("export")).encode())
    assert elsewhere("choices", game="fields")["journey"][0]["unaided"] == 3

    run = ada.solve(ada.start("fields"))
    assert ada.play(run, NEXT)["hinted"]
    elsewhere("load", data=json.dumps(ada("export")).encode())
    assert elsewhere("me") == ada("me")
    assert elsewhere("me")["best"]["fields"] == run["score"]


def test_the_daily_puzzle_is_helped_by_practice_on_its_board(ada, new_player):
    sibling, today = new_player(), {"game": "fields", "day": "2027-01-15"}
    seed = sibling.play(sibling("open_daily", **today), GIVE_UP)["seed"]
    ada.ask(ada.start("fields", level=5, seed=seed, practice=True), "hint")
    assert ada("open_daily", **today)["hinted"]


def test_a_code_that_is_seen_helps_a_go_that_is_under_way(ada):
    waiting = ada.start("icecream", puzzle=5)
    assert not ada.play(ada.start("icecream", puzzle=5), GIVE_UP)["hinted"]
    assert ada.solve(waiting)["hinted"]


def test_undoing_a_clear_after_help_is_helped(ada):
    cleared = ada.solve(ada.start("fields", practice=True))
    ada.ask(ada.start("fields", practice=True), "hint")
    assert ada.play(cleared, {"retry": True})["hinted"]


def test_a_race_on_a_helped_board_sets_no_best(server, player):
    practice = player.start("fields", practice=True)
    ok(player.post(f"/api/games/{practice['id']}/advice", json={"topic": "hint"}))
    room = ok(player.post("/api/rooms", json={"kind": "race", "game": "fields", "name": "A"}), 201)
    view = player.see({"id": ok(player.post(f"/api/rooms/{room['code']}/start"))["game_id"]})
    raced = player.move(view, path=fields.journey(1).solution[0])
    assert (raced["hinted"], raced["score"] > 0, player.me()["best"]["fields"]) == (True, True, 0)
