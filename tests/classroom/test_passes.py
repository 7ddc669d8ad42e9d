"""A member of homework is a player of their own, whichever devices play as them."""

import pytest

from tests.support.rooms import Guest
from tests.support.servers import ok, refusal

TASKS = [{"game": "icecream", "level": "hard"}, {"game": "fields", "puzzle": 1}]


@pytest.fixture
def teacher(any_server):
    return Guest.set_homework(any_server.player(), TASKS, title="Week 1")


def resume(device, room, key):
    guest = Guest(device, room.code)
    guest.do("POST", "/resume", personal_code=key)
    return guest


def done(teacher):
    return [(pupil["name"], pupil["done"]) for pupil in teacher.do("GET", "/class")["pupils"]]


def test_one_who_joined_from_two_devices_keeps_all_their_work(any_server, teacher):
    phone, tablet = (teacher.invite(any_server.player(), "Ben") for _ in range(2))
    phone.device.move(phone.next_task(), give_up=True)
    views = [tablet.solve(any_server, tablet.next_task()) for _ in TASKS]
    code = ok(phone.device.post("/api/me/transfer"), 201)["code"]
    ok(tablet.device.post("/api/me/transfer/redeem", json={"code": code}), 204)
    assert done(teacher) == [("Ben", 2)]
    assert [task["goes"] for task in phone.room()["tasks"]] == [2, 1]
    assert [phone.device.see(view)["score"] for view in views] == [view["score"] for view in views]


def test_records_go_with_their_games_and_the_key_opens_nothing_else(any_server, teacher):
    school, home = teacher.invite(any_server.player(), "Ada"), any_server.player()
    for _ in TASKS:
        school.solve(any_server, school.next_task())
    earned, key = school.device.me(), school.room()["personal_code"]
    file = school.device.get("/api/me/export").content
    school.do("POST", "/sign-out")
    ok(school.device.put("/api/me/name", json={"name": "Ben"}), 204)
    assert school.device.me() == {"name": "Ben", "best": {"fields": 0}, "progress": {}}
    assert ok(home.get("/api/leaderboards/icecream.hard")) == []

    ok(home.post("/api/me/load", content=file))
    resume(home, teacher, key)
    assert (home.me(), len(ok(home.get("/api/me/games")))) == (earned, 2)
    private, prying = home.start("icecream"), resume(any_server.player(), teacher, key).device
    refusal(prying.get(f"/api/games/{private['id']}"), 404)
    assert len(ok(prying.get("/api/me/games"))) == 2


def test_a_removal_bars_a_member_and_not_a_device(any_server, teacher):
    ben, double = (teacher.invite(any_server.player(), "Ben") for _ in range(2))
    teacher.do("DELETE", "/players/3")
    refusal(double.send("POST", "/join", name="Ben"), 403)
    assert double.do("POST", "/join", name="Cy")["you"]["name"] == "Cy"
    assert "this player is Cy" in refusal(double.send("POST", "/join", name="Dot"), 409)
    assert resume(double.device, teacher, ben.room()["personal_code"]).room()["you"]["number"] == 2
    assert done(teacher) == [("Ben", 0), ("Cy", 0)]


def test_deleting_names_what_will_go_and_no_pupil_inherits(any_server, teacher):
    race = Guest.host(teacher.device, "race")
    ada = teacher.invite(any_server.player(), "Ada")
    racer = race.invite(ada.device, "Ada")
    assert sorted(ok(teacher.device.get("/api/me/belongings"))) == [
        "The homework Week 1, with all its pupils’ results",
        f"The room {race.code}, with everybody’s results",
    ]
    assert "Your work in the homework Week 1" in ok(ada.device.get("/api/me/belongings"))
    ok(teacher.device.delete("/api/me"), 204)
    for room in (ada, racer):
        refusal(room.send("GET"), 404)


def test_homework_stays_with_a_teachers_other_browser(any_server, teacher):
    laptop = resume(any_server.player(), teacher, teacher.room()["personal_code"])
    [line] = ok(teacher.device.get("/api/me/belongings"))
    assert "The work stays" in line
    ok(teacher.device.delete("/api/me"), 204)
    assert done(laptop) == []
