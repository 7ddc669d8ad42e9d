"""A class over the weeks, by HTTP."""

from datetime import UTC, datetime
from io import BytesIO

import openpyxl
import pytest

from parlour.classroom import rounds
from parlour.core.allowances import WRONG_CODES, WRONG_KEYS
from parlour.core.play.games import DAY
from tests.hosts.server.storage.test_sweep import rows, run_for, sweep_after
from tests.support.classes import Teacher
from tests.support.rooms import column
from tests.support.servers import ok, refusal

TASKS = [{"game": "icecream", "level": "hard"}, {"game": "fields", "puzzle": 1}]


@pytest.fixture
def teacher(server):
    return Teacher.of_new_class(server, "Anna", "Ben")


@pytest.fixture
def any_teacher(any_server):
    return Teacher.of_new_class(any_server, "Anna", "Ben")


def test_a_term_has_every_pupil_in_every_week(any_server, any_teacher):
    teacher = any_teacher
    first, anna, at_home = teacher.set(TASKS), teacher.card("Anna"), teacher.card("Anna")
    assert column(first.room(), "name") == ["Anna", "Ben"]
    first.by(anna).solve(any_server, first.by(anna).next_task())
    view = first.by(at_home).next_task()
    ok(anna.post(f"/api/games/{view['id']}/advice", json={"topic": "hint"}))
    first.by(at_home).solve(any_server, view)
    any_server.clock.advance(15 * DAY)
    second = teacher.set(TASKS[:1])
    teacher.do("POST", "/pupils", pupils=["Cy"])
    second.by(cy := teacher.card("Cy")).device.move(second.by(cy).next_task(), guess="1111")
    assert teacher.weeks("done", "of", "helped", "state") == {
        "Anna": [(2, 2, 1, "done"), (0, 1, 0, "not_begun")],
        "Ben": [(0, 2, 0, "not_begun"), (0, 1, 0, "not_begun")],
        "Cy": [(0, 2, 0, "before"), (0, 1, 0, "begun")],
    }
    [own] = ok(anna.get("/api/classes"))
    assert [(each["status"], each["work"]["done"]) for each in own["homework"]] == [
        ("over", 2),
        ("playing", 0),
    ]
    report = teacher.do("GET", "/pupils/2")
    assert [(idea["solved"], idea["flawless"]) for idea in report["ideas"]] == [(1, 0)]
    assert all(each["why"] for each in teacher.do("GET", "/proposal"))


def test_a_pupil_sees_nobody_elses_work_or_card(server, teacher):
    week, computer = teacher.set(TASKS), server.player()
    at_home = computer.start("icecream")
    annas = week.by(teacher.card("Anna", computer)).next_task()
    teacher.card("Ben", computer)
    profiles = ok(computer.get("/api/me/profiles"))
    assert [(each["nickname"], each["current"]) for each in profiles] == [
        (None, False),
        ("Ben", True),
    ]
    refusal(computer.get(f"/api/games/{annas['id']}"), 404)
    secrets = [pupil["code"] for pupil in teacher.do("GET")["pupils"]] + [teacher.key()]
    for device in (computer, server.player()):
        for path in (teacher.path, "/api/classes", week.path, "/api/me/export"):
            assert not [secret for secret in secrets if secret in device.get(path).text]
        for path in ("/cards", "/key", "/pupils/2", "/proposal", "/term.xlsx"):
            refusal(device.get(teacher.path + path), 403)
        refusal(device.post("/api/rooms", json={"kind": "race", "class": teacher.code}), 403)
    assert "with your card" in refusal(
        server.player().post(f"{week.path}/join", json={"name": "X"}), 403
    )
    refusal(teacher.device.get(f"/api/games/{at_home['id']}"), 404)
    refusal(computer.delete("/api/me"), 403)
    ok(computer.delete("/api/me/devices/this"), 204)
    assert (computer.see(at_home), ok(computer.get("/api/classes"))) == (at_home, [])


def test_a_pupil_is_never_merged_with_anybody_nor_given_a_teachers_pass(server, teacher):
    anna, home = teacher.card("Anna"), server.player()
    private = home.start("icecream")
    key = ok(anna.post("/api/me/transfer"), 201)["code"]
    ok(home.post("/api/me/transfer/redeem", json={"code": key}), 204)
    refusal(anna.get(f"/api/games/{private['id']}"), 404)
    ok(anna.post(f"{teacher.path}/enter", json={"code": teacher.key()}))
    assert [ok(each.get(teacher.path))["role"] for each in (anna, home)] == ["teacher", "pupil"]


def test_a_new_card_shuts_out_the_old_one_and_keeps_the_work(any_server, any_teacher):
    teacher = any_teacher
    week, lost, finder = teacher.set(TASKS), teacher.code_of("Anna"), teacher.card("Anna")
    view = finder.move(week.by(finder).next_task(), guess="1111")
    teacher.do("POST", "/pupils/2/card")
    refusal(finder.send_move(view, guess="2222"), 404)
    refusal(finder.post(f"{teacher.path}/enter", json={"code": lost}), 404)
    assert teacher.card("Anna").see(view) == view


def test_pupils_are_renamed_merged_and_removed_in_every_room(any_server, any_teacher):
    teacher = any_teacher
    teacher.do("PATCH", open=True)
    week, twin = teacher.set(TASKS), any_server.player()
    cards = [ok(twin.post(f"{teacher.path}/join", json={"name": "Ania"}), 201) for _ in range(2)]
    assert [card["number"] for card in cards] == [4, 4]
    assert "already" in refusal(twin.post(f"{teacher.path}/join", json={"name": "anna"}), 409)
    week.by(twin).solve(any_server, week.by(twin).next_task(task=2))
    week.by(anna := teacher.card("Anna")).solve(any_server, week.by(anna).next_task())
    race = teacher.race()
    race.by(twin).room()
    for _ in range(2):
        race.start()
        race.by(twin).solve(any_server, race.by(twin).game())
        race.do("POST", "/end")
    bens = week.by(ben := teacher.card("Ben")).next_task()

    teacher.do("POST", "/pupils/4/merge", into=2)
    teacher.do("PATCH", "/pupils/2", name="Anna K")
    teacher.do("DELETE", "/pupils/3")
    assert teacher.weeks("done") == {"Anna K": [(2,)]}
    standings = [series["standings"] for series in race.do("GET", "/results")]
    assert [[(s["name"], s["score"]) for s in each] for each in standings] == [[("Anna K", 7)]] * 2
    assert [pupil["name"] for pupil in week.do("GET", "/class")["pupils"]] == ["Anna K"]
    ok(
        (another := any_server.player()).post(
            f"{teacher.path}/enter", json={"code": cards[0]["code"]}
        )
    )
    for device in (anna, twin, another):
        assert [each["nickname"] for each in ok(device.get("/api/me/profiles"))] == ["Anna K"]
        assert len(ok(device.get("/api/me/games"))) == 4
    assert (any_server.setup_of(bens), ok(ben.get("/api/me/profiles"))) == (None, [])


def test_a_closed_class_takes_nobody_who_adds_themselves(server, teacher):
    refusal(server.player().post(f"{teacher.path}/join", json={"name": "Cy"}), 403)
    assert Teacher.of_new_class(server).do("GET")["open"]
    long = {"name": "4B", "pupils": ["Anna", "B" * 33]}
    assert "BBB" in refusal(teacher.device.post("/api/classes", json=long), 422)


def test_a_race_does_not_wait_long_for_those_who_are_away(server, teacher):
    race = teacher.race(rounds=2)
    anna = race.by(teacher.card("Anna"))
    race.start()
    server.clock.advance(2 * rounds.LATECOMERS)
    assert race.room()["status"] == "playing"
    anna.solve(server, anna.game())
    assert [each["name"] for each in race.room()["standings"]] == ["Anna"]
    race.start()
    anna.solve(server, anna.game())
    assert race.room()["status"] == "playing"
    ben = race.by(teacher.card("Ben"))
    ben.solve(server, ben.game())
    assert [each["score"] for each in race.room()["standings"]] == [14, 7]


def test_a_race_that_nobody_ended_is_not_offered_after_the_lesson(server, teacher):
    anna, race = teacher.card("Anna"), teacher.race()
    offered = []
    for wait in (0, 3600):
        server.clock.advance(wait)
        offered += [each["open"] for each in ok(anna.get(teacher.path))["races"]]
        race.room()
    assert (offered, ok(anna.get(teacher.path))["races"][0]["open"]) == ([True, False], True)


def test_a_teachers_key_outlives_a_browser_until_it_is_renewed(server, teacher):
    week, key, colleague = teacher.set(TASKS), teacher.key(), server.player()
    view = week.by(teacher.card("Anna")).next_task()
    assert ok(teacher.device.get("/api/me/belongings")) == [
        "The class 4B, with 2 pupils and all their work"
    ]
    ok(colleague.post(f"{teacher.path}/enter", json={"code": key.lower()}))
    ok(teacher.device.delete("/api/me"), 204)
    assert colleague.see(view)["id"] == view["id"]
    ok(teacher.device.post(f"{teacher.path}/enter", json={"code": key}))
    teacher.do("POST", "/key")
    refusal(colleague.get(f"{week.path}/class"), 403)
    refusal(colleague.post(f"{teacher.path}/enter", json={"code": key}), 404)


def test_guessing_is_limited_and_a_scanned_card_still_gets_in(server, teacher):
    server.clock.stop_at(server.clock())
    guesser, [card, _] = server.player(), teacher.do("GET", "/cards")
    limits = server.app.state.limits
    for allowance in (WRONG_KEYS, WRONG_CODES):
        for _ in range(allowance.at_once - 1):
            limits.spend(allowance, "127.0.0.1")
    seal = {"seal": card["link"][-20:]}
    refusal(guesser.post(f"{teacher.path}/enter", json={"code": "CCCCCCCC"} | seal), 404)
    refusal(guesser.post(f"{teacher.path}/enter", json={"code": card["code"]}), 429)
    refusal(guesser.get("/api/classes/CCCCCCC"), 404)
    refusal(guesser.get(teacher.path), 429)
    ok(guesser.post(f"{teacher.path}/enter", json={"code": card["code"]} | seal))


def test_one_workbook_has_it_all_with_names_as_text(server):
    server.clock.stop_at(datetime(2027, 3, 1, tzinfo=UTC).timestamp())
    teacher = Teacher.of_new_class(server, "=1+1", "Ben")
    week, race, pupil = teacher.set(TASKS, title="=W"), teacher.race(), teacher.card("=1+1")
    week.by(pupil).solve(server, week.by(pupil).next_task(task=2))
    race.start()
    race.by(pupil).solve(server, race.by(pupil).game())
    race.do("POST", "/end")
    book = openpyxl.load_workbook(BytesIO(teacher.send("GET", "/term.xlsx").content))
    term, ideas, tasks, races = (list(sheet.values) for sheet in book)
    assert term == [
        ("Name", "Tasks done", "Tasks set", "2027-03-15 =W"),
        ("=1+1", 1, 2, 1),
        ("Ben", 0, 2, 0),
    ]
    assert [(row[0], row[3]) for row in ideas[1:] if row[3]] == [
        ("=1+1", "on the way"),
        ("Ben", "not begun"),
    ]
    assert [row[3] for row in tasks[1:]] == ["not begun", "done", "not begun", "not begun"]
    assert races[1:] == [("=1+1", "2027-03-01", "Ice Cream Code", 1, 7)]
    assert book["Term"]["A2"].data_type == "s"


@pytest.mark.parametrize("deleted", [True, False], ids=["deleted", "forgotten"])
def test_a_class_goes_whole_and_not_before_its_time(any_server, any_teacher, deleted):
    teacher = any_teacher
    week = teacher.set(TASKS)
    week.by(teacher.card("Anna")).next_task()
    sweep_after(any_server, 390)
    teacher.do("GET")
    sweep_after(any_server, 380)
    run_for(any_server, 15)
    assert [rows(any_server)[name] for name in ("pupils", "rooms", "games")] == [2, 1, 1]
    if deleted:
        ok(teacher.send("DELETE"), 204)
        assert set(rows(any_server)) <= {"players", "devices", "profiles", "uptime", "expired"}
        assert rows(any_server)["players"] == 1
    else:
        sweep_after(any_server, 10)
        run_for(any_server, 14)
        assert rows(any_server) == {"uptime": 1}


def test_a_class_that_its_pupils_use_outlives_its_teachers_browser(server, teacher):
    key, anna = teacher.key(), teacher.card("Anna")
    for days in (300, 110):
        sweep_after(server, days)
        ok(anna.get("/api/classes"))
    run_for(server, 15)
    assert ok(teacher.device.get("/api/classes")) == []
    ok(teacher.device.post(f"{teacher.path}/enter", json={"code": key}))
    assert list(teacher.weeks()) == ["Anna", "Ben"]


def test_a_merge_in_the_midst_of_a_race_keeps_the_round(server, teacher):
    race, device = teacher.race(), teacher.card("Ben")
    race.start()
    race.by(device).solve(server, race.by(device).game())
    teacher.do("POST", "/pupils/3/merge", into=2)
    assert [(s["name"], s["score"]) for s in race.by(device).room()["standings"]] == [("Anna", 7)]
    assert device.me()["best"]["icecream.easy"] == 7
    [told] = ok(device.post("/api/me/load/preview", content=device.get("/api/me/export").content))
    assert told["profile"] == 1
