"""The class at a glance, and what to teach next."""

import io
import json

import openpyxl

from parlour import fields
from parlour.classroom.classwork.glance import STUCK_AFTER
from tests.support.rooms import Guest, gather
from tests.support.servers import ok, refusal

CODE = {"game": "icecream", "level": "hard"}
# Four of the left column leave two As that can never go.
BOARD = {"game": "fields", "board": ["AB", "AB", "AB", "AB", "AB", "AB"]}


def cells(host, query=""):
    return {
        pupil["name"]: [(work["state"], work["tries"], work["hints"]) for work in pupil["work"]]
        for pupil in host.do("GET", f"/class{query}")["pupils"]
    }


def test_the_class_shows_headway_tries_hints_and_the_hardest_task(any_server):
    host = Guest.set_homework(any_server.player(), [CODE, CODE])
    anna, ben, _ = (host.invite(any_server.player(), name) for name in ("Anna", "Ben", "Cleo"))
    view = anna.device.move(anna.next_task(), guess="1111")
    for _ in range(2):
        ok(anna.device.post(f"/api/games/{view['id']}/advice", json={"topic": "hint"}))
    anna.solve(any_server, view)
    ben.solve(any_server, ben.next_task())
    ben.device.move(ben.device.move(ben.next_task(), guess="1111"), give_up=True)
    anna.device.move(anna.next_task(), guess="1111")
    assert cells(host) == {
        "Anna": [("done", 2, 2), ("begun", 1, 0)],
        "Ben": [("done", 1, 0), ("stuck", 1, 0)],
        "Cleo": [("not_begun", 0, 0)] * 2,
    }
    any_server.clock.advance(STUCK_AFTER + 1)
    hardest = host.do("GET", "/class")["hardest"]
    assert (hardest["task"], hardest["stuck"], hardest["tried"]) == (2, 2, 2)

    advice = f"/api/games/{view['id']}/advice"
    assert len(ok(host.device.post(advice, json={"topic": "review"}))["guesses"]) == 2
    unfinished = anna.game()
    refusal(host.device.send_move(unfinished, guess="1111"), 404)
    refusal(host.device.post(f"/api/games/{unfinished['id']}/advice", json={"topic": "hint"}), 403)


def test_on_any_board_each_undo_begins_another_try(server):
    host = Guest.set_homework(server.player(), [{"game": "fields", "level": 2}, BOARD])
    anna = host.invite(server.player(), "Anna")
    for task in (1, 2):
        view = anna.next_task(task=task)
        path = next(fields.Board.parse("\n".join(view["board"])).moves())
        anna.device.move(anna.device.move(view, path=path), undo=True)
    assert cells(host) == {"Anna": [("begun", 2, 0)] * 2}


def test_those_who_made_no_guess_have_not_begun(server):
    host, anna, *_ = gather(server, "race", "Anna", "Ben", "Cleo", "Dan", plays=False)
    host.start()
    anna.move(guess="1111")
    host.do("POST", "/end")
    assert list(cells(host).values()) == [[("stuck", 1, 0)], *[[("not_begun", 0, 0)]] * 3]
    hardest = host.do("GET", "/class")["hardest"]
    assert hardest["account"] == "1. Round 1: 1 stuck, of 1 who tried it."


def test_a_board_that_was_opened_and_left_is_not_begun(server):
    host = Guest.set_homework(server.player(), [BOARD])
    host.invite(server.player(), "Anna").next_task()
    server.clock.advance(STUCK_AFTER + 1)
    assert host.csv()[1] == "Anna,0,0,0,not begun,,,"
    assert host.do("GET", "/class")["hardest"] is None


def test_the_teacher_learns_who_makes_which_fault_and_gets_a_nameless_example(any_server):
    host = Guest.set_homework(any_server.player(), [CODE, BOARD, BOARD])
    anna, ben = (host.invite(any_server.player(), name) for name in ("Anna", "Ben"))
    view = ben.next_task()
    for _ in range(3):
        view = ben.device.move(view, guess="1111")
    first = anna.device.move(anna.next_task(task=2), path=["a1", "a2", "a3", "a4"])
    anna.device.move(first, give_up=True)
    assert host.do("GET", "/teaching") == []

    view = ben.device.move(view, guess="1111")
    anna.device.move(anna.next_task(task=3), path=["a1", "a2", "a3", "a4"])
    # Ben still seeks his code, and has the boards before him.
    assert [point["example"] for point in host.do("GET", "/teaching")] == [None, None]
    ben.device.move(view, give_up=True)
    assert [bool(point["example"]) for point in host.do("GET", "/teaching")] == [True, False]

    host.do("POST", "/end")
    codes, boards = host.do("GET", "/teaching")
    assert [(p["name"], p["evidence"]) for p in codes["pupils"]] == [("Ben", "3 of 3 guesses")]
    assert [(p["name"], p["evidence"]) for p in boards["pupils"]] == [("Anna", "2 of 2 boards")]
    assert [row["guess"] for row in codes["example"]["after"]["rows"]] == ["1111", "1111"]
    assert codes["example"]["answer"].startswith("Row 2 cannot be the code. If it were, row 1")
    assert boards["example"]["answer"].startswith("The path cut off 2 sweets")
    shown = json.dumps([codes["example"], boards["example"]])
    assert not any(secret in shown for secret in ("Anna", "Ben", view["id"], '"code"'))


def test_a_race_has_its_class_view_and_no_example_until_the_round_closes(server):
    host, anna, ben = gather(server, "race", "Anna", "Ben", level="hard", plays=False)
    host.start()
    anna.solve(server, anna.game())
    for _ in range(4):
        ben.move(guess="1111")
    assert host.do("GET", "/teaching")[0]["example"] is None
    assert "code" not in host.do("GET", "/players/3/work")["games"][0]
    host.do("POST", "/end")
    assert host.do("GET", "/teaching")[0]["example"]
    host.start()
    assert cells(host, "?series=1") == {"Anna": [("done", 1, 0)], "Ben": [("stuck", 4, 0)]}
    assert cells(host)["Ben"] == [("not_begun", 0, 0)]
    assert len(host.do("GET", "/players/3/work")["games"]) == 2

    book = openpyxl.load_workbook(io.BytesIO(host.send("GET", "/results.xlsx?series=1").content))
    assert [cell.value for cell in book["Results"][2]][:5] == [1, "Anna", 9, 9, 1]
    assert [cell.value for cell in book["Class"][3]] == ["Ben", 0, 1, 0, "stuck", 1, 4, 0]


def test_a_host_who_races_cannot_look_at_the_others_guesses(server):
    host, anna = gather(server, "race", "Anna")
    host.start()
    view = anna.move(guess="1111")
    assert host.do("GET", "/players/2/work") == {"games": []}
    refusal(host.device.get(f"/api/games/{view['id']}/replay"), 404)
    host.do("POST", "/end")
    assert ok(host.device.get(f"/api/games/{view['id']}/replay"))[-1]["rows"]


def test_ladder_puzzles_can_be_raced(server):
    for game in ("icecream", "fields"):
        host, anna = gather(server, "race", "Anna", game=game, puzzle=20, rounds=2, plays=False)
        for _ in range(2):
            host.start()
            anna.solve(server, anna.game())
        assert host.room()["status"] == "over"
        assert cells(host) == {"Anna": [("done", 1, 0)] * 2}
