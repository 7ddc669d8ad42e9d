"""A finished result is a fact, and a slip of the host's can be made good."""

import pytest

from parlour.core.allowances import WRONG_CODES
from tests.support.rooms import Guest, column, gather
from tests.support.servers import ok, refusal


def won_by_anna(server, **options):
    host, anna, ben = gather(server, "race", "Anna", "Ben", level="hard", plays=False, **options)
    server.clock.stop_at(server.clock())
    host.start()
    code = server.setup_of(anna.game())["codes"][0]
    anna.move(guess=code)
    ben.move(guess="1111")
    ben.move(guess=code)
    return host, anna, ben


PARTINGS = {
    "leaves": lambda host, anna: anna.do("DELETE", "/players/2"),
    "is set to watch": lambda host, anna: host.do("PATCH", "/players/2", plays=False),
}


@pytest.mark.parametrize("parting", PARTINGS)
def test_the_winner_stays_the_winner(server, parting):
    host, anna, _ = won_by_anna(server)
    PARTINGS[parting](host, anna)
    anna.send("POST", "/join", name="Somebody else", plays=False)
    assert host.csv()[1:] == ["1,Anna,9,9,1,0", "2,Ben,8,8,2,0"]
    room = host.room()
    assert column(room, "place") == [2]
    assert [(s["place"], s["name"]) for s in room["standings"]] == [(1, "Anna"), (2, "Ben")]


@pytest.mark.parametrize("has_left", [False, True])
def test_a_removed_racer_is_gone_from_every_result_until_let_back_in(server, has_left):
    host, anna, _ = won_by_anna(server)
    host.start()
    host.do("POST", "/end")
    before = host.csv()
    if has_left:
        anna.do("DELETE", "/players/2")
    room = host.do("DELETE", "/players/2")
    assert [(each["place"], each["name"]) for each in room["standings"]] == [(1, "Ben")]
    assert host.csv("?series=1")[1:] == ["1,Ben,8,8,2,0"]
    assert "Anna" not in "".join(host.csv()) + host.send("GET", "/results").text
    host.do("PATCH", "/players/2", plays=True)
    assert host.csv() == before


def test_a_removed_racer_who_deletes_their_data_stays_off_the_podium(server):
    host, anna, _ = won_by_anna(server)
    host.do("DELETE", "/players/2")
    ok(anna.device.delete("/api/me"), 204)
    assert host.csv()[1:] == ["1,Ben,8,8,2,0"]
    assert host.room()["hosting"]["removed"] == []
    refusal(host.send("PATCH", "/players/2", plays=True), 404)


def test_a_new_name_stands_on_the_replays_of_earlier_rounds(server):
    host, anna, _ = won_by_anna(server, rounds=2)
    first = anna.game()
    host.start()
    host.do("PATCH", "/players/2", name="Anna B")
    replay = ok(host.device.get(f"/api/games/{first['id']}/replay"))
    assert replay[0]["players"][0]["name"] == "Anna B"


def test_a_winner_who_deletes_their_data_leaves_a_nameless_first_place(server):
    host, anna, _ = won_by_anna(server)
    host.room()
    ok(anna.device.delete("/api/me"), 204)
    assert host.csv()[1:] == ["1,,9,9,1,0", "2,Ben,8,8,2,0"]


def test_earlier_results_outlast_a_rematch_and_another_game(any_server):
    host, anna, _ = won_by_anna(any_server)
    first = host.csv()
    host.start()
    host.do("POST", "/end")
    anna.do("DELETE", "/players/2")
    assert host.do("PUT", "/game", kind="race", game="fields")["series"] == 3
    assert host.csv("?series=1") == first
    assert host.csv() == [
        "Place,Name,Score,"
        + ",".join(
            f"Game {n}: place,Game {n}: score,Game {n} round 1: score,"
            f"Game {n} round 1: moves,Game {n} round 1: seconds"
            for n in (1, 2)
        ),
        ",Ben,0,2,8,8,2,0,1,0,0,0,0",
        ",Anna,,1,9,9,1,0,1,0,0,0,0",
    ]
    oldest, _ = host.do("GET", "/results")
    assert (oldest["game"], oldest["standings"][0]["name"]) == ("icecream", "Anna")
    refusal(host.send("GET", "/results.csv?series=4"), 404)


def test_the_hosts_ending_of_a_round_is_nobodys_move(server):
    host, _, ben = gather(server, "race", "Anna", "Ben", level="hard", plays=False)
    host.start()
    for _ in range(3):
        ben.move(guess="1111")
    host.do("POST", "/end")
    assert [row.split(",")[4] for row in host.csv()[1:]] == ["0", "3"]


def test_a_skipped_turn_is_nobodys_move_and_an_ended_match_is_over(server):
    host, anna = gather(server, "match", "Anna", level="hard")
    host.start()
    host.do("POST", "/skip")
    anna.move(guess="1111")
    room = host.do("POST", "/end")
    assert [player["round"]["moves"] for player in room["players"]] == [0, 1]
    assert room["view"]["status"] == anna.game()["status"] == "over"
    refusal(anna.device.send_move(anna.game(), guess="1234"), 422)


def test_results_taken_during_a_round_hold_only_those_that_have_closed(server):
    host, _, ben = won_by_anna(server, rounds=2)
    before = host.csv()
    host.start()
    ben.move(guess=server.setup_of(ben.game())["codes"][0])
    assert host.csv() == before


def test_a_round_that_runs_out_lasted_its_time_limit(any_server):
    (host,) = gather(any_server, "race", game="fields")
    host.start()
    any_server.clock.advance(200)
    assert host.csv()[1] == "1,Host,0,0,0,180"


def test_those_whom_a_match_had_no_seat_for_race_again(server):
    host, shy, *_ = gather(server, "race", *(f"Pupil {n}" for n in range(33)), plays=False)
    shy.do("POST", "/join", name="Shy", plays=False)
    assert len(host.do("PUT", "/game", kind="match", game="icecream")["players"]) == 6
    room = host.do("PUT", "/game", kind="race", game="icecream")
    assert len(room["players"]) == 32
    assert [each["number"] for each in room["spectators"]] == [1, 2]


@pytest.mark.parametrize("ben", ["absent", "playing", "finished"])
def test_a_racer_removed_by_mistake_carries_on(server, ben):
    host, anna = gather(server, "race", "Anna", level="hard", plays=False)
    server.clock.stop_at(server.clock())
    host.start()
    other = ben != "absent" and host.invite(server.player(), "Ben")
    if ben == "finished":
        other.move(give_up=True)
    view = anna.move(guess="1111")
    host.do("DELETE", "/players/2")
    host.do("PATCH", "/players/2", plays=True)
    assert anna.game() == view
    assert anna.move(guess=server.setup_of(view)["codes"][0])["score"] == 8
    assert host.room()["status"] == ("playing" if ben == "playing" else "over")


def test_one_who_is_still_removed_when_the_round_closes_has_no_result_in_it(server):
    host, _, troll = gather(server, "race", "Anna", "Troll", plays=False)
    host.start()
    view = troll.game()
    host.do("DELETE", "/players/3")
    assert [each["name"] for each in host.do("POST", "/end")["standings"]] == ["Anna"]
    assert troll.device.see(view)["status"] == "over"


def test_a_player_removed_from_a_match_gets_their_seat_back(server):
    host, anna = gather(server, "match", "Anna")
    host.start()
    assert column(host.do("DELETE", "/players/2"), "name") == ["Host", "Robo"]
    assert column(host.do("PATCH", "/players/2", plays=True), "name") == ["Host", "Anna"]
    host.move(code="1234")
    assert anna.move(guess="1234")["cracked"]


def test_the_hosts_choice_of_role_and_name_stands(server):
    host, anna = gather(server, "race", "Rude")
    host.do("PATCH", "/players/2", name="Anna", plays=False)
    wanted = {"number": 2, "name": "Anna", "role": "watches"}
    assert anna.do("POST", "/join", name="Rude", plays=True)["you"].items() >= wanted.items()
    anna.do("DELETE", "/players/2")
    assert anna.do("POST", "/join", name="Rude")["you"].items() >= wanted.items()
    host.do("PATCH", "/players/2", plays=True)
    anna.do("DELETE", "/players/2")
    assert anna.do("POST", "/join", name="Rude")["you"]["role"] == "plays"


@pytest.mark.parametrize("round_closed", [False, True])
def test_another_name_does_not_take_over_a_racer_who_has_left(server, round_closed):
    host, ada = gather(server, "race", "Ada")
    host.start()
    if round_closed:
        host.do("POST", "/end")
    ada.do("DELETE", "/players/2")
    assert "this player is Ada" in refusal(ada.send("POST", "/join", name="Eve"), 409)
    assert ada.do("POST", "/join", name="Ada")["you"]["number"] == 2


def test_names_that_look_alike_are_told_apart(server):
    host, *_ = gather(server, "race", "Ola", "Ola\u200d", "👩\u200d🍳")
    names = [name.replace("a\u200d", "a") for name in column(host.room(), "name")]
    assert names == ["Host", "Ola", "Ola (2)", "👩\u200d🍳"]


def test_a_browser_that_blocks_cookies_is_told_and_adds_nobody(server):
    (host,) = gather(server, "race")
    join, device = f"{host.path}/join?cookies=check", server.player()
    for _ in range(3):
        onward = device.post(join, json={"name": "Anna"}).next_request
        device.cookies.clear()
        assert "cookies" in refusal(device.post(onward.url, json={"name": "Anna"}), 403)
    assert column(host.room(), "name") == ["Host"]
    room = ok(device.post(join, json={"name": "Anna"}, follow_redirects=True))
    assert column(room, "name") == ["Host", "Anna"]


def test_a_watching_hosts_rooms_are_listed(any_server):
    host, anna = gather(any_server, "race", "Anna", plays=False)
    later = Guest.host(host.device, "match")
    listed = ok(host.device.get("/api/rooms"))
    assert [(each["code"], each["hosting"]) for each in listed] == [
        (later.code, True),
        (host.code, True),
    ]
    assert [each["hosting"] for each in ok(anna.device.get("/api/rooms"))] == [False]
    anna.do("DELETE", "/players/2")
    assert ok(anna.device.get("/api/rooms")) == ok(any_server.player().get("/api/rooms")) == []


def test_the_rooms_link_works_when_codes_no_longer_do_and_helps_no_guesser(server):
    (host,) = gather(server, "race")
    link, guesser = host.do("GET", "/invitation")["link"], server.player()
    server.clock.stop_at(server.clock())
    for _ in range(WRONG_CODES.at_once):
        guesser.get("/api/rooms/CCCCCC")
    pupil = server.player(follow_redirects=True)
    assert pupil.get(link).status_code == 200
    with Guest(pupil, host.code).listen() as ear:
        assert ear.read()["code"] == host.code
    host.invite(pupil, "Anna")

    other = Guest.host(server.player(), "race")
    for guess in (link.replace(host.code, other.code), link.replace(host.code, "CCCCCC")):
        assert pupil.get(guess).status_code == 429
    assert guesser.get(link[:-1] + "ż").status_code == 429


def test_a_start_that_is_sent_again_starts_nothing_more(server):
    (host,) = gather(server, "race", rounds=3)
    after = {"series": 1, "round": 0}
    for _ in range(2):
        assert host.do("POST", "/start", **after)["round"] == 1
    host.move(give_up=True)
    assert host.do("POST", "/start", **after)["status"] == "between"
    assert ok(host.device.post(f"{host.path}/start", json={}))["round"] == 2
