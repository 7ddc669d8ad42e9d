"""The tasks that a teacher picks from and tries, and the clock on a projector."""

from tests.support.rooms import Guest, gather
from tests.support.servers import ok, refusal


def test_listed_tasks_are_shown_as_they_are_played_and_ready_made_weeks_are_of_them(player):
    syllabus = ok(player.get("/api/tasks"))
    groups = [group for game in syllabus["games"] for group in game["ladder"] + game["levels"]]
    listed = [each["task"] for group in groups for each in group["tasks"]]
    assert len(listed) == 72 + 7 + 72 + 40
    for week in syllabus["weeks"]:
        assert [each["task"] in listed for each in week["tasks"]] == [True] * 8
    for last in (group["tasks"][-1] for game in syllabus["games"] for group in game["ladder"]):
        view = player.start(**last["task"])
        assert last["preview"].items() <= view.items()
        chapter = view["puzzle"]["title"] if view["game"] == "icecream" else view["name"]
        assert last["title"] == f"{last['label']}: {chapter}"


def test_a_task_is_tried_as_a_pupil_gets_it(server, player):
    def tried(**task):
        return ok(player.post("/api/tasks/try", json=task), 201)

    locked = {"game": "fields", "level": 9}
    pupil = Guest.set_homework(server.player(), [locked]).invite(server.player(), "Anna")
    view = tried(**locked)
    assert server.setup_of(view) == server.setup_of(pupil.next_task())
    assert view["seconds"] is None
    assert pupil.game()["room"] != view["room"]
    assert len({str(tried(game="icecream", puzzle=70)["rows"]) for _ in range(4)}) > 1
    refusal(player.post("/api/tasks/try", json={"game": "chess"}), 422)
    refusal(player.post("/api/tasks/try", json={"game": "fields", "puzzle": 73}), 422)


def test_the_projectors_clock_is_the_next_to_run_out(server):
    server.clock.stop_at(1_800_000_000)
    host, anna = gather(server, "race", "Anna", game="fields", plays=False)
    assert host.send("GET", "/clock").content in (b"null", b"")
    host.start()
    server.clock.advance(30)
    host.invite(server.player(), "Late")
    assert host.do("GET", "/clock") == {"seconds": 30, "seconds_left": 150}
    anna.solve(server, anna.game())
    assert host.do("GET", "/clock") == {"seconds": 30, "seconds_left": 180}

    untimed, _ = gather(server, "race", "Anna")
    untimed.start()
    assert untimed.do("GET", "/clock") == {"seconds": 0, "seconds_left": None}
