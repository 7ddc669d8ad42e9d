from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.rooms import Guest, column
from tests.support.servers import ok, refusal, wait_until


def race(server, *names, **options):
    host = Guest.host(server.player(), "race", **options)
    return host, *(host.invite(server.player(), name) for name in names)


def code_of(server, guest):
    return server.setup_of(guest.game())["codes"][0]


def test_a_race_over_two_rounds_and_a_rematch(any_server):
    host, anna = race(any_server, "Anna", level="hard", rounds=2)
    assert anna.room()["game_id"] is None
    host.start()
    code = code_of(any_server, host)
    assert code_of(any_server, anna) == code
    anna.move(guess=code)
    host.move(guess="1111")
    assert column(host.room(), "score") == [0, 9]
    host.move(guess=code)
    room = anna.room()
    assert (room["status"], column(room, "place")) == ("between", [2, 1])

    assert host.start()["round"] == 2
    host.move(guess=code_of(any_server, host))
    anna.move(guess="1111")
    anna.move(guess=code_of(any_server, anna))
    room = host.room()
    assert room["status"] == "over"
    assert (column(room, "score"), column(room, "place")) == ([17, 17], [1, 1])

    room = host.start()
    assert (room["round"], column(room, "score")) == (1, [0, 0])


def test_one_who_finishes_early_learns_the_code_only_when_all_have(any_server):
    host, anna = race(any_server, "Anna")
    host.start()
    early = anna.move(give_up=True)
    assert early["status"] == "over"
    assert "code" not in early
    assert all(
        "code" not in view for view in ok(anna.device.get(f"/api/games/{early['id']}/replay"))
    )
    host.device.move(host.game(), give_up=True)
    # Nobody looks at the room: the last move itself has the round closed.
    code = wait_until(lambda: anna.device.see(early).get("code"))
    assert code == any_server.setup_of(early)["codes"][0]


def test_a_board_is_shared_its_solution_sealed_and_the_next_round_has_another(server):
    host, anna = race(server, "Anna", game="fields", level=3, seed=7, rounds=2)
    host.start()
    first = host.game()
    assert anna.game()["board"] == first["board"]
    early = anna.move(give_up=True)
    assert "solution" not in early
    assert early["seed"] is None
    assert "seed" not in anna.send("GET").text
    for path in server.setup_of(first)["deal"]["solution"]:
        last = host.move(path=path.split())
    assert column(anna.room(), "score") == [last["score"], 0]
    assert "solution" in anna.game()
    host.start()
    assert host.game()["start"] != first["start"]


def test_the_clock_closes_a_round_and_extra_time_holds_it_open(server):
    host, anna, ben = race(server, "Anna", "Ben", game="fields")
    host.do("PATCH", pace=1.5)
    host.do("PATCH", "/players/2", pace=2)
    assert host.room()["hosting"]["paces"] == {"2": 2}
    assert ben.room()["hosting"] is None
    host.start()
    assert [guest.game()["seconds"] for guest in (host, anna, ben)] == [270, 360, 270]
    server.clock.advance(300)
    assert [p["round"]["finished"] for p in ben.room()["players"]] == [True, False, True]
    assert "solution" not in ben.game()
    server.clock.advance(62)
    assert ben.room()["status"] == "over"


def test_extra_time_scores_the_same_and_no_clock_earns_no_speed_bonus(server):
    host, *racers = race(server, "Usual", "Double", "No clock", game="fields", plays=False)
    host.do("PATCH", "/players/3", pace=2)
    host.do("PATCH", "/players/4", pace=None)
    server.clock.stop_at(1_900_000_000)
    host.start()
    server.clock.advance(32)
    bonuses = [racer.solve(server, racer.game())["bonus"]["speed"] for racer in racers]
    assert bonuses == [1480, 1480, 0]
    usual, double, unhurried = host.room()["standings"]
    assert [each["place"] for each in (usual, double, unhurried)] == [1, 1, 3]
    assert usual["score"] == double["score"] == unhurried["score"] + 1480


def test_the_host_ends_a_round_that_somebody_stalls(any_server):
    host, anna = race(any_server, "Anna", game="fields", plays=False)
    host.do("PATCH", pace=None)
    assert host.start()["game_id"] is None
    view = anna.game()
    assert view["seconds_left"] is None
    first, second = any_server.setup_of(view)["deal"]["solution"][:2]
    score = anna.move(path=first.split())["score"]
    any_server.clock.advance(3600)
    assert host.room()["status"] == "playing"
    room = host.do("POST", "/end")
    assert (room["status"], column(room, "score")) == ("over", [score])
    refusal(anna.device.send_move(anna.game(), path=second.split()), 422)
    assert column(host.do("POST", "/end"), "score") == [score]


def test_a_latecomer_gets_the_round_under_way_but_not_one_that_is_revealed(server):
    (host,) = race(server, game="fields", rounds=2)
    host.start()
    server.clock.advance(100)
    late = host.invite(server.player(), "Late")
    assert late.game()["board"] == host.game()["board"]
    assert late.game()["seconds_left"] > host.game()["seconds_left"] + 99
    host.do("POST", "/end")
    later = host.invite(server.player(), "Later")
    assert later.room()["game_id"] is None
    host.start()
    assert later.game()["status"] == "playing"


def test_leaving_and_coming_back_gives_no_second_try(server):
    host, anna = race(server, "Anna")
    host.start()
    played = anna.move(guess="1234")
    anna.do("DELETE", "/players/2")
    assert column(host.room(), "name") == ["Host"]
    anna.do("POST", "/join", name="Anna")
    assert (anna.game()["id"], anna.game()["status"]) == (played["id"], "over")


def test_removing_the_last_one_awaited_closes_the_round_a_minute_later(any_server):
    host, anna = race(any_server, "Anna")
    any_server.clock.stop_at(any_server.clock())
    host.start()
    view = anna.game()
    host.move(give_up=True)
    host.do("DELETE", "/players/2")
    any_server.clock.advance(59)
    assert host.room()["status"] == "playing"
    any_server.clock.advance(1)
    assert host.room()["status"] == "over"
    assert anna.device.see(view)["status"] == "over"


def test_a_round_does_not_wait_for_one_who_was_removed_while_others_played(server):
    host, _ = race(server, "Troll")
    host.start()
    host.do("DELETE", "/players/2")
    host.move(give_up=True)
    assert host.room()["status"] == "over"


def test_a_full_race_of_200_from_one_address(any_server):
    (host,) = race(any_server, plays=False)
    devices = [any_server.player() for _ in range(201)]
    with ThreadPoolExecutor(16) as pool:
        joins = list(pool.map(lambda d: d.post(f"{host.path}/join", json={"name": "Jan"}), devices))
    (refused,) = (join for join in joins if join.status_code != 200)
    assert "200 places" in refusal(refused, 409)
    assert len(set(column(host.start(), "name"))) == 200
    room = host.do("POST", "/end")
    assert [player["round"]["moves"] for player in room["players"]] == [0] * 200


def test_starting_twice_at_once_starts_one_round(any_server):
    host, _ = race(any_server, "Anna", rounds=3)
    with ThreadPoolExecutor(4) as pool:
        starts = list(pool.map(lambda _: host.send("POST", "/start").status_code, range(4)))
    assert sorted(starts) == [200, 409, 409, 409]
    assert host.room()["round"] == 1


def test_a_restart_loses_nothing(server):
    host, anna = race(server, "Anna")
    host.start()
    before = anna.move(guess="1111")
    server.restart()
    assert anna.game() == before
    assert host.do("POST", "/end")["status"] == "over"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "fiendish"}, "no level"),
        ({"rounds": 21}, "from 1 to 20"),
        ({"game": "chess"}, "no game"),
        ({"kind": "duel"}, "one of"),
        ({"kind": "match", "game": "fields"}, "as a race"),
        ({"name": " "}, "type a name"),
    ],
)
def test_wrong_options_are_refused_before_anybody_is_invited(player, options, cause):
    body = {"kind": "race", "game": "icecream", "name": "Host", **options}
    assert cause in refusal(player.post("/api/rooms", json=body), 422)
