from tests.support.rooms import Guest, column
from tests.support.servers import refusal, wait_until


def match(server, *names, **options):
    host = Guest.host(server.player(), "match", level="hard", **options)
    return host, *(host.invite(server.player(), name) for name in names)


def test_three_devices_play_by_the_box_and_have_a_rematch(any_server):
    guests = host, anna, ben = match(any_server, "Anna", "Ben")
    onlooker = Guest(any_server.player(), host.code)
    first = host.start()["game_id"]
    for number, setter in enumerate(guests):
        guesser, third = guests[(number + 1) % 3], guests[(number + 2) % 3]
        assert setter.move(code="1234")["code"] == "1234"
        assert "turn" in refusal(third.device.send_move(third.game(), guess="1234"), 422)
        for _ in range(number):
            guesser.move(guess="1111")
        assert not any("code" in guest.room()["view"] for guest in (guesser, third, onlooker))
        guesser.move(guess="1234")
        assert onlooker.room()["view"]["code"] == "1234"
        if setter is not ben:
            third.move(next=True)
    room = anna.room()
    assert room["status"] == "over"
    assert (column(room, "score"), column(room, "place")) == ([7, 9, 8], [3, 1, 2])
    refusal(onlooker.device.get(f"/api/games/{first}"), 404)

    room = host.start()
    assert room["game_id"] != first
    assert column(room, "score") == [0, 0, 0]


def test_a_match_has_two_to_six_seats_and_others_may_watch(server):
    (host,) = match(server)
    assert "at least two" in refusal(host.send("POST", "/start"), 422)
    for _ in range(5):
        host.do("POST", "/players", computer="easy")
    seventh = Guest(server.player(), host.code)
    assert "6 places" in refusal(seventh.send("POST", "/join", name="Gran"), 409)
    room = seventh.do("POST", "/join", name="Gran", plays=False)
    assert room["spectators"] == [{"number": 7, "name": "Gran"}]
    host.do("DELETE", "/players/6")
    room = seventh.do("POST", "/join", name="Gran", plays=True)
    assert column(room, "name") == ["Host", "Robo", "Robo (2)", "Robo (3)", "Robo (4)", "Gran"]


def test_computers_move_unasked_and_finish_a_match_that_everybody_has_left(server):
    host, anna = match(server, "Anna", plays=False)
    host.do("POST", "/players", computer="perfect")
    host.start()
    view = anna.move(code="1234")
    assert wait_until(lambda: anna.device.see(view)["cracked"])
    anna.do("DELETE", "/players/2")
    wait_until(lambda: host.room()["status"] == "over")
    assert column(host.room(), "computer") == ["perfect", "medium"]


def test_the_host_skips_a_setter_and_a_guesser_once_each(server):
    host, anna = match(server, "Anna")
    host.start()
    for _ in range(2):
        view = host.do("POST", "/skip", turn=0)["view"]
        assert (view["turn"], view["phase"]) == (1, "guessing")
    assert host.do("POST", "/skip")["view"]["phase"] == "revealed"
    assert anna.move(next=True)["setter"] == 1


def test_a_seat_changes_hands_with_its_points(any_server):
    host, anna = match(any_server, "Anna")
    host.start()
    host.move(code="1234")
    view = anna.move(guess="1234")
    ben = host.invite(any_server.player(), "Ben")
    assert ben.room()["game_id"] is None
    assert "has a seat" in refusal(host.send("PUT", "/seats/1", number=1), 422)
    room = host.do("PUT", "/seats/1", number=3)
    assert (column(room, "name"), column(room, "score")) == (["Host", "Ben"], [0, 9])
    refusal(anna.device.send_move(view, next=True), 404)
    assert anna.room()["you"]["role"] == "watches"
    host.do("PATCH", "/players/3", name="Benny")
    assert ben.move(next=True)["players"][1] == {"name": "Benny", "computer": None, "mine": True}


def test_there_are_no_hints_in_a_room(server):
    host, anna = match(server, "Anna")
    game_id = host.start()["game_id"]
    host.move(code="1234")
    refusal(anna.device.post(f"/api/games/{game_id}/advice", json={"topic": "hint"}), 403)


def test_the_same_people_go_on_to_another_game(server):
    host, anna = match(server, "Anna")
    host.do("POST", "/players", computer="easy")
    host.start()
    refusal(host.send("PUT", "/game", kind="race", game="fields"), 409)
    host.do("POST", "/end")
    room = host.do("PUT", "/game", kind="race", game="fields", level=4)
    assert (room["status"], column(room, "name")) == ("lobby", ["Host", "Anna"])
    host.start()
    assert anna.game()["level"] == 4
