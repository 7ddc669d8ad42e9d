import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import openpyxl
import pytest

from parlour.classroom.classwork.homework import MAX_TASKS
from parlour.core.allowances import WRONG_KEYS
from parlour.core.play.games import DAY
from tests.support.rooms import Guest, column
from tests.support.servers import ok, refusal

CODE = {"game": "icecream", "level": "hard"}
BOARD = {"game": "fields", "level": 30}
PUZZLES = [{"game": "icecream", "puzzle": 40}, {"game": "fields", "puzzle": 3}]


def set_homework(server, tasks, *names, **body):
    host = Guest.set_homework(server.player(), tasks, **body)
    return host, *(host.invite(server.player(), name) for name in names)


def states(guest):
    return [task["state"] for task in guest.room()["tasks"]]


def test_a_pupil_does_codes_boards_and_puzzles_with_the_host_away(any_server):
    host, anna = set_homework(any_server, [CODE, BOARD, *PUZZLES], "Anna", title=" Week\n1 ")
    room = anna.room()
    assert (room["status"], room["title"], room["game_id"]) == ("playing", "Week 1", None)
    first = anna.next_task()
    assert anna.next_task()["id"] == anna.room()["game_id"] == first["id"]
    anna.solve(any_server, first)
    board = anna.next_task()
    assert (board["level"], board["seconds_left"]) == (30, None)
    anna.device.move(board, give_up=True)
    any_server.restart()
    assert states(anna) == ["done", "stuck", "not_begun", "not_begun"]
    for _ in PUZZLES:
        anna.solve(any_server, anna.next_task())
    assert anna.do("POST", "/next")["game_id"] is None
    work = host.do("GET", "/players/2/work")["games"]
    assert [view["game"] for view in work] == ["icecream", "fields", "icecream", "fields"]
    headings, row = host.csv()
    assert headings.startswith(
        "Name,Tasks done,Goes,Hints,1. Hard code,Task 1: goes,Task 1: tries,"
    )
    assert row == "Anna,3,4,0,done,1,1,0,stuck,1,0,0,done,1,1,0,done,1,1,0"
    # Points for codes and for boards do not add up, so nobody is ranked by them.
    assert "score" not in host.do("GET", "/class")["pupils"][0]
    assert (host.room()["standings"], column(host.room(), "score")) == ([], [0])


def test_a_pupil_may_choose_a_task_and_two_taps_begin_one_game(any_server):
    _, anna = set_homework(any_server, [CODE] * 3, "Anna")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: anna.next_task(task=3)["id"], range(4)))) == 1
    assert [bool(task["game_id"]) for task in anna.room()["tasks"]] == [False, False, True]
    assert len(ok(anna.device.get("/api/me/games"))) == 1
    assert "from 1 to 3" in refusal(anna.send("POST", "/next", task=4), 422)


def test_a_task_that_ended_unsolved_has_two_more_goes(any_server):
    host, anna = set_homework(any_server, [CODE] * 2, "Anna")

    def fail(task):
        view = anna.next_task(task=task, again=True)
        assert anna.next_task(task=task, again=True) == view
        return anna.device.move(anna.device.move(view, guess="1111"), give_up=True)["id"]

    def may_go_again():
        return [task["may_go_again"] for task in anna.room()["tasks"]]

    first = fail(1)
    assert (anna.next_task(task=1)["id"], may_go_again()) == (first, [True, False])
    second = anna.solve(any_server, anna.next_task(task=1, again=True))["id"]
    assert anna.next_task(task=1, again=True)["id"] == second
    failed = [fail(2) for _ in range(3)]
    assert may_go_again() == [False, False]
    assert "all your goes" in refusal(anna.send("POST", "/next", task=2, again=True), 409)

    (pupil,) = host.do("GET", "/class")["pupils"]
    cells = [(w["state"], w["tries"], [*w["earlier"], w["game_id"]]) for w in pupil["work"]]
    assert cells == [("done", 2, [first, second]), ("stuck", 3, failed)]
    games = host.do("GET", "/players/2/work")["games"]
    assert [view["id"] for view in games] == [first, second, *failed]


def test_a_task_is_done_once_any_go_is_solved(server):
    host, anna = set_homework(server, [PUZZLES[1]], "Anna")
    view = anna.next_task()
    first = server.setup_of(view)["deal"]["solution"][0].split()
    lost = anna.device.move(anna.device.move(view, path=first), give_up=True)
    assert anna.next_task(task=1, again=True)["id"] != lost["id"]
    anna.solve(server, anna.device.move(lost, retry=True))
    assert states(anna) == ["done"]
    assert anna.do("POST", "/next")["game_id"] is None
    assert host.csv()[1] == "Anna,1,1,0,done,1,2,0"


@pytest.mark.parametrize("task", PUZZLES, ids=["code", "board"])
def test_a_pupils_own_stop_is_giving_up_and_the_hosts_is_not(any_server, task):
    host, anna, ben = set_homework(any_server, [task], "Anna", "Ben")
    for _ in range(3):
        anna.device.move(anna.next_task(task=1, again=True), stop=True)
    ben.next_task()
    host.do("POST", "/end")
    work = [pupil["work"][0] for pupil in host.do("GET", "/class")["pupils"]]
    assert [(each["state"], each["goes"]) for each in work] == [("stuck", 3), ("not_begun", 0)]


@pytest.mark.parametrize("task", [CODE, PUZZLES[0]], ids=["code", "puzzle"])
def test_an_answer_cannot_be_passed_on(server, task):
    _, *pupils = set_homework(server, [task], *"ABCDEF")
    assert len({server.setup_of(pupil.next_task())["codes"][0] for pupil in pupils}) > 2


def test_no_pupil_sees_anothers_work(server):
    host, anna, ben = set_homework(server, [CODE], "Anna", "Ben")
    before = ben.room()
    game = f"/api/games/{anna.solve(server, anna.next_task())['id']}"
    assert ben.room() == before
    assert anna.room()["personal_code"] not in ben.send("GET").text
    for path in ("/players/2/work", "/class", "/teaching", "/results.xlsx", "/results.csv"):
        refusal(ben.send("GET", path), 403)
    for path in (game, f"{game}/replay"):
        refusal(ben.device.get(path), 404)
        ok(host.device.get(path))
    assert len(anna.do("GET", "/players/2/work")["games"]) == 1
    refusal(Guest(server.player(), host.code).send("POST", "/next"), 403)


def test_a_personal_code_takes_the_work_home_and_off_a_shared_computer(any_server):
    host, school = set_homework(any_server, [CODE], "Anna")
    view = school.device.move(school.next_task(), guess="1111")
    host.do("PATCH", locked=True)
    (listed,) = host.do("GET", "/class")["pupils"]
    home, typed = Guest(any_server.player(), host.code), f" {listed['personal_code'].lower()} "
    assert home.do("POST", "/resume", personal_code=typed)["you"]["name"] == "Anna"
    assert school.device.see(view) == home.game()
    assert school.do("POST", "/sign-out")["you"] is None
    refusal(school.device.send_move(view, guess="2222"), 404)
    assert home.move(guess="2222")["turn"] == 2

    host.do("PATCH", locked=False)
    school.do("POST", "/join", name="Ben")
    bens = school.next_task()
    school.do("POST", "/resume", personal_code=typed)
    refusal(school.device.get(f"/api/games/{bens['id']}"), 404)
    school.do("POST", "/sign-out")
    ok(school.device.delete("/api/me"), 204)
    assert [p["work"][0]["tries"] for p in host.do("GET", "/class")["pupils"]] == [2, 0]
    assert "host" in refusal(host.send("POST", "/resume", personal_code=typed), 409)
    ok(host.send("DELETE"), 204)
    assert any_server.setup_of(bens) is None


def test_the_teacher_opens_homework_on_another_device(server):
    host, _ = set_homework(server, [CODE], "Anna", title="Week 1")
    laptop = Guest(server.player(), host.code)
    laptop.do("POST", "/resume", personal_code=host.room()["personal_code"])
    assert [room["title"] for room in ok(laptop.device.get("/api/rooms"))] == ["Week 1"]
    assert len(laptop.do("GET", "/class")["pupils"]) == len(host.do("GET", "/class")["pupils"]) == 1


def test_personal_codes_cannot_be_guessed_nor_used_once_removed(server, monkeypatch):
    host, anna = set_homework(server, [CODE], "Anna")
    code, other = anna.room()["personal_code"], Guest(server.player(), host.code)
    host.do("DELETE", "/players/2")
    refusal(other.send("POST", "/resume", personal_code=code), 403)
    server.clock.stop_at(server.clock())
    few = WRONG_KEYS._replace(name="few", at_once=2)
    monkeypatch.setattr("parlour.classroom.operations.pupil.WRONG_KEYS", few)
    guesses = [other.send("POST", "/resume", personal_code=typed) for typed in ("", "CC", "CC")]
    assert [guess.status_code for guess in guesses] == [404, 404, 429]


def test_after_its_date_nothing_begins_and_what_is_finished_is_late(server):
    server.clock.stop_at(1_800_000_000)
    host, anna = set_homework(server, [CODE] * 2, "Anna", due="2027-01-20")
    assert anna.room()["due"] == "2027-01-20T23:59:59+00:00"
    view = anna.next_task()
    server.clock.advance(6 * DAY)
    assert anna.room()["status"] == "over"
    anna.solve(server, view)
    assert "done late" in host.csv()[1]
    assert "is over" in refusal(anna.send("POST", "/next"), 409)

    host.do("PATCH", due="2027-01-30T18:00+02:00")
    view = anna.next_task()
    assert "late" not in host.csv()[1]
    assert host.do("POST", "/end")["status"] == anna.device.see(view)["status"] == "over"
    refusal(host.send("POST", "/start"), 409)
    refusal(host.send("PUT", "/game", kind="race", game="fields"), 409)


def test_the_last_day_is_the_teachers(any_server):
    any_server.clock.stop_at(1_800_000_000)
    host, anna = set_homework(any_server, [CODE], "Anna", due="2027-03-28T23:59:59-07:00")
    room = anna.room()
    assert (room["last_day"], room["due"]) == ("2027-03-28", "2027-03-29T06:59:59+00:00")
    assert host.do("PATCH", due="2027-03-30T08:00+13:00")["last_day"] == "2027-03-30"


def test_closed_homework_admits_no_newcomer(server):
    host, anna = set_homework(server, [CODE], "Anna")
    code, late = anna.room()["personal_code"], Guest(server.player(), host.code)
    server.clock.advance(15 * DAY)
    for plays in (True, False):
        assert "is over" in refusal(late.send("POST", "/join", name="Late", plays=plays), 403)
    Guest(server.player(), host.code).do("POST", "/resume", personal_code=code)
    host.do("PATCH", due=datetime.fromtimestamp(server.clock() + DAY, UTC).isoformat())
    assert column(late.do("POST", "/join", name="Late"), "name") == ["Anna", "Late"]


def test_homework_is_kept_for_90_days_after_its_date(server):
    server.clock.stop_at(1_800_000_000)
    (host,) = set_homework(server, [CODE], due="2027-01-20")
    assert host.room()["kept_until"] == "2027-04-20"


def test_a_workbook_has_every_name_as_text(server):
    names = ["=1+1", "007", "Łucja", "<r>a</r>", "http://a.b", "_x0041_"]
    host, *_ = set_homework(server, [CODE], *names)
    assert column(host.room(), "name") == names
    response = host.device.get(f"{host.path}/results.xlsx", headers={"Accept-Language": "pl"})
    sheet = openpyxl.load_workbook(io.BytesIO(response.content))["Wyniki"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(n, "s") for n in names]
    assert sheet["B2"].value == 0


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"tasks": []}, "from 1 to 40"),
        ({"tasks": [CODE] * (MAX_TASKS + 1)}, "from 1 to 40"),
        ({"tasks": [CODE, {"game": "fields", "puzzle": 999}]}, "Task 2"),
        ({"tasks": [{"level": "easy"}]}, "game"),
        ({"tasks": ["easy"]}, "tasks"),
        ({"due": "Friday"}, "no date"),
        ({"due": "2001-01-01"}, "in the future"),
        ({"due": "9999-12-31"}, "a year"),
        ({"title": "x" * 61}, "60"),
    ],
)
def test_wrong_homework_is_refused_with_its_cause(player, given, cause):
    body = {"kind": "homework", "name": "Host", "tasks": [CODE], **given}
    assert cause in refusal(player.post("/api/rooms", json=body), 422)
