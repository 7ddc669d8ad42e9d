"""Joining, the host's say over who is in, and rooms' own limits."""

import asyncio
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.classroom import people, rounds, service
from parlour.classroom.room import Member, Room
from parlour.classroom.service import Rooms
from parlour.classroom.serving import serve
from parlour.classroom.storage.rooms import SqlRooms
from parlour.core.allowances import WRONG_CODES
from parlour.core.play.games import Games
from parlour.core.play.names import MAX_NAME
from parlour.core.play.store import Stores
from parlour.hosts.server.wiring import build_services
from parlour.refusal import Conflict, Refusal
from parlour.registry import GAMES
from tests.support.rooms import Guest, column
from tests.support.servers import ok, refusal


@pytest.fixture
def host(server):
    return Guest.host(server.player(), "race")


def test_a_code_is_read_however_it_is_typed(server, host):
    typed = f" {host.code[:3]}-{host.code[3:]} ".lower()
    assert Guest(server.player(), typed).do("POST", "/join", name="Anna")["code"] == host.code
    for wrong in ("CCCCCC", "x" * 3000, "%00", "李明"):
        assert "no room" in refusal(host.device.get(f"/api/rooms/{wrong}"), 404)


def test_names_stay_whole_and_equal_ones_are_told_apart(server, host):
    long = "Ā" * MAX_NAME
    for name in ("Łucja", "Jānis", "李明", "łucja", "Łucja", long, long):
        guest = host.invite(server.player(), name)
    guest.do("POST", "/join", name="Somebody else")
    assert column(host.room(), "name")[1:] == [
        *("Łucja", "Jānis", "李明", "łucja (2)", "Łucja (3)"),
        *(long, long[:-4] + " (2)"),
    ]


def test_only_the_host_has_the_hosts_tools(server, host):
    anna, stranger = host.invite(server.player(), "Anna"), Guest(server.player(), host.code)
    host.invite(server.player(), "Ben")
    before = host.room()
    tools = [
        ("POST", "/start", {}),
        ("POST", "/end", {}),
        ("POST", "/skip", {}),
        ("PATCH", "", {"locked": True}),
        ("PUT", "/game", {"kind": "race", "game": "fields"}),
        ("POST", "/players", {"computer": "easy"}),
        ("PATCH", "/players/2", {"pace": None}),
        ("DELETE", "/players/3", {}),
        ("PUT", "/seats/0", {"number": 2}),
        ("GET", "/results", {}),
        ("GET", "/results.csv", {}),
        ("DELETE", "", {}),
    ]
    for method, path, body in tools:
        for guest in (anna, stranger):
            assert "Only the host" in refusal(guest.send(method, path, **body), 403)
    assert host.room()["version"] == before["version"]


def test_a_lock_keeps_newcomers_out_and_lets_members_back(server, host):
    anna, ben = host.invite(server.player(), "Anna"), Guest(server.player(), host.code)
    host.do("PATCH", locked=True)
    assert "locked" in refusal(ben.send("POST", "/join", name="Ben"), 403)
    assert anna.do("POST", "/join", name="Anna")["you"]["number"] == 2
    host.do("PATCH", locked=False)
    assert ben.do("POST", "/join", name="Ben")["you"]["number"] == 3


def test_one_who_was_removed_stays_out_until_the_host_relents(server, host):
    anna = host.invite(server.player(), "Anna")
    assert host.do("DELETE", "/players/2")["hosting"]["removed"] == [{"number": 2, "name": "Anna"}]
    refusal(anna.send("DELETE", "/players/2"), 403)
    assert "removed" in refusal(anna.send("POST", "/join", name="Not Anna"), 403)
    host.do("PATCH", "/players/2", plays=True)
    assert anna.room()["you"]["role"] == "plays"
    assert "close the room" in refusal(host.send("DELETE", "/players/1"), 422)


def test_guessing_codes_is_limited_but_never_shuts_members_out(server, host):
    guesser = server.player()
    server.clock.stop_at(server.clock())
    for _ in range(WRONG_CODES.at_once):
        refusal(guesser.get("/api/rooms/CCCCCC"), 404)
    refusal(guesser.get("/api/rooms/CCCCCC"), 429)
    refusal(guesser.get(host.path), 429)
    assert host.start()["status"] == "playing"
    server.clock.advance(10)
    host.invite(guesser, "Anna")


@pytest.mark.parametrize("limit", ["MAX_ROOMS_OF_HOST", "MAX_ROOMS"])
def test_rooms_are_limited_and_closing_one_makes_space(host, monkeypatch, limit):
    monkeypatch.setattr(service, limit, 1)
    body = {"kind": "race", "game": "icecream", "name": "Host"}
    refusal(host.device.post("/api/rooms", json=body), 429)
    ok(host.send("DELETE"), 204)
    ok(host.device.post("/api/rooms", json=body), 201)


def merge(device, into):
    code = ok(into.post("/api/me/transfer"), 201)["code"]
    ok(device.post("/api/me/transfer/redeem", json={"code": code}), 204)


def test_a_host_who_moves_to_another_device_is_still_the_host(any_server):
    host, laptop = Guest.host(any_server.player(), "race"), any_server.player()
    host.start()
    merge(host.device, into=laptop)
    assert Guest(laptop, host.code).move(give_up=True)["status"] == "over"
    assert Guest(laptop, host.code).start()["status"] == "playing"


def test_two_members_who_become_one_player_keep_one_place(any_server):
    host = Guest.host(any_server.player(), "race")
    phone = host.invite(any_server.player(), "Phone")
    host.start()
    merge(host.device, into=phone.device)
    assert column(phone.room(), "name") == ["Host"]
    phone.move(give_up=True)
    assert phone.room()["status"] == "over"


def test_a_deleted_player_leaves_no_name_and_the_match_goes_on(any_server):
    host = Guest.host(any_server.player(), "match", name="Zygmunt")
    anna = host.invite(any_server.player(), "Anna")
    host.start()
    host.move(code="1234")
    ok(host.device.delete("/api/me"), 204)
    assert "Zygmunt" not in anna.send("GET").text
    assert anna.room()["host"] == 2
    assert anna.move(guess="1234")["cracked"]
    ok(anna.device.delete("/api/me"), 204)
    refusal(anna.send("GET"), 404)


NUMBERS, NAMES = st.integers(1, 9), st.sampled_from(["Anna", "anna", "Robo", "Anna (2)"])
PLAYERS = st.sampled_from("abcdefgh")
EDITS = st.one_of(
    st.tuples(st.just(people.join), PLAYERS, NAMES, st.none() | st.booleans(), st.just(0)),
    st.tuples(st.just(people.add_computer), st.just("easy")),
    st.tuples(st.just(people.cast), NUMBERS, st.booleans()),
    st.tuples(st.just(people.set_playing), NUMBERS, st.booleans()),
    st.tuples(st.just(people.rename), NUMBERS, NAMES),
    st.tuples(st.just(people.part), NUMBERS, st.sampled_from(["left", "removed"])),
    st.tuples(st.just(people.reseat), st.integers(0, 6), NUMBERS | st.just("easy")),
    st.tuples(st.just(people.forget), PLAYERS, st.none() | st.sampled_from("az")),
)


@given(st.lists(EDITS, max_size=15), st.lists(EDITS, min_size=10, max_size=40))
def test_whatever_people_do_each_seat_has_one_member_and_each_member_one_name(before, during):
    games = Games(GAMES, Stores(None, None, None), clock=lambda: 0, runner=None)
    plan = asyncio.run(rounds.make_plan(games, "match", "icecream", {}))
    room = Room("CCCCCC", plan, 1, (Member(1, "a", "A", "plays"), Member(2, "b", "B", "plays")))

    def start(room):
        return rounds.begin(games, room, asyncio.run(rounds.next_setup(games, room)), 0).room

    seats = 0
    for edit, *arguments in [*before, (start,), *during]:
        if edit is people.forget and arguments[0] == arguments[1]:
            continue
        with suppress(Refusal):
            room = edit(room, *arguments) or room
        seats = seats or len(room.attempts)
        names = [member.name.casefold() for member in room.members if member.is_in]
        devices = [member.player for member in room.members if member.player]
        assert sorted(attempt.seat for attempt in room.attempts) == list(range(seats))
        assert len(set(names)) == len(names)
        assert len(set(devices)) == len(devices)
        assert room.numbered(room.host).is_in


def test_a_crowd_shares_its_trips_to_the_store_and_each_gets_their_own_answer(
    database, monkeypatch
):
    services, trips = build_services(database), []
    serve(services)
    rooms = services.app.part(Rooms)
    for name in ("load", "change"):
        trip = getattr(SqlRooms, name)
        monkeypatch.setattr(SqlRooms, name, lambda *a, trip=trip: trips.append(1) or trip(*a))

    async def crowd():
        host, *others = [(await services.players.welcome())[0] for _ in range(21)]
        plan = await rooms.plan("match", "icecream", {})
        room = await rooms.create(host, "Host", plan, plays=False)
        await asyncio.gather(*(rooms.look(room.code) for _ in others))
        joins = (rooms.join(room, player, "Jan", None) for player in others)
        return await asyncio.gather(*joins, return_exceptions=True)

    answers = asyncio.run(crowd())
    assert [type(answer) for answer in answers] == [tuple] * 6 + [Conflict] * 14
    assert len(trips) == 2
