"""A room's best line is hidden for as long as it could be of use there."""

from parlour.core.play.games import DAY
from tests.support.rooms import Guest


def status_of_asking(guest, view):
    return guest.device.post(
        f"/api/games/{view['id']}/advice", json={"topic": "best_line"}
    ).status_code


def test_in_a_race_until_its_last_round_has_closed(server):
    host = Guest.host(server.player(), "race", "fields", board=["AB"] * 6, rounds=2)
    for expected in (403, 200):
        host.start()
        view = host.game()
        host.do("POST", "/end")
        assert status_of_asking(host, view) == expected


def test_in_homework_until_it_is_due(server):
    teacher = Guest.set_homework(server.player(), [{"game": "fields", "level": 1}])
    pupil = teacher.invite(server.player(), "Ada")
    view = pupil.device.move(pupil.next_task(), give_up=True)
    assert status_of_asking(pupil, view) == 403
    server.clock.advance(30 * DAY)
    assert status_of_asking(pupil, view) == 200
