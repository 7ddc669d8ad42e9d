import asyncio
import json
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from parlour.classroom import views
from parlour.classroom.live import channels
from parlour.classroom.live import route as live
from parlour.classroom.live.frames import Follower, News
from parlour.classroom.service import LEASE, PARTING_GRACE
from parlour.classroom.storage.rooms import SqlRooms
from tests.support.rooms import Guest, column, merged
from tests.support.servers import ok, wait_until


def close_code(listener):
    with pytest.raises(ConnectionClosed) as closed:
        listener.until(lambda room: False)
    return closed.value.rcvd.code


def test_frames_add_up_to_the_room(any_server):
    host = Guest.host(any_server.player(), "match", level="hard")
    with host.listen() as ear:
        ear.until(lambda room: room["hosting"])
        anna = host.invite(any_server.player(), "Anna")
        host.invite(any_server.player(), "Ben")
        ear.until(lambda room: len(room["players"]) == 3)
        host.do("DELETE", "/players/3")
        host.start()
        host.move(code="1234")
        anna.move(guess="1243")
        room = ear.until(lambda room: room["view"] and room["view"]["rows"])
        assert room["view"]["rows"] == [{"guess": "1243", "pegs": "XXOO"}]
        assert room == host.room()


def test_a_move_in_a_race_reads_no_room_and_sends_one_row(server, monkeypatch):
    monkeypatch.setattr(channels, "HEARTBEAT", 3600)
    server.clock.stop_at(server.clock())
    monkeypatch.setattr(channels, "LOW_LEASE", 0)
    host = Guest.host(server.player(), "race")
    racers = [host.invite(server.player(), f"Pupil {n}") for n in range(20)]
    host.start()
    games = [racer.game() for racer in racers]
    with host.listen() as ear:
        ear.read()
        reads, load = [], SqlRooms.load
        monkeypatch.setattr(SqlRooms, "load", lambda *given: reads.append(1) or load(*given))
        for racer, view in zip(racers, games, strict=True):
            racer.device.move(view, guess="1111")
        ear.until(lambda room: sum(p["round"]["moves"] for p in room["players"]) == 20)
    assert reads == []
    assert sum(len(frame["players"]) for frame in ear.frames[1:]) == 20
    assert all(frame.keys() == {"type", "players"} for frame in ear.frames[1:])


def test_a_clock_that_runs_out_is_announced(server):
    host = Guest.host(server.player(), "race", game="fields")
    host.start()
    with host.listen() as ear:
        ear.read()
        server.clock.advance(182)
        assert ear.until(lambda room: room["status"] == "over")["players"][0]["place"] == 1


def test_who_has_left_is_shown_and_the_host_returns_as_host(server):
    host = Guest.host(server.player(), "race")
    anna = host.invite(server.player(), "Anna")
    with anna.listen() as ear:
        with host.listen() as own:
            version = own.read()["version"]
        ear.until(lambda room: room["version"] > version)
        assert column(ear.room, "here") == [True, True]
        server.clock.advance(PARTING_GRACE)
        ear.until(lambda room: column(room, "here") == [False, True])
        server.clock.advance(120 + LEASE)
        with host.listen() as own:
            assert own.read()["hosting"]
            ear.until(lambda room: column(room, "here") == [True, True])


def test_a_quiet_socket_gets_a_pulse(server, monkeypatch):
    monkeypatch.setattr(channels, "HEARTBEAT", 0.05)
    with Guest.host(server.player(), "race").listen() as ear:
        assert [ear.read()["type"] for _ in range(2)] == ["room", "pulse"]


def test_sockets_are_closed_with_a_reason(server):
    host = Guest.host(server.player(), "race")
    with pytest.raises(InvalidStatus, match="403"), host.listen(origin="http://other.test"):
        pass
    with Guest(host.device, "CCCCCC").listen() as ear:
        assert close_code(ear) == channels.NO_SUCH_ROOM
    for sent, code in (("hello", live.NOT_LISTENING), ("x" * 2000, 1009)):
        with host.listen() as ear:
            ear.socket.send(sent)
            assert close_code(ear) == code
    with host.listen() as ear:
        ear.read()
        ok(host.send("DELETE"), 204)
        assert close_code(ear) == channels.NO_SUCH_ROOM


def test_onlookers_cannot_crowd_out_members_nor_old_sockets_new_ones(server, monkeypatch):
    monkeypatch.setattr(live, "MAX_ONLOOKERS", 1)
    host = Guest.host(server.player(), "race")
    onlooker = Guest(server.player(), host.code)
    with ExitStack() as stack:
        assert stack.enter_context(onlooker.listen()).read()["you"] is None
        assert close_code(stack.enter_context(onlooker.listen())) == live.TRY_LATER
        own = []
        for _ in range(live.MAX_SOCKETS_OF_MEMBER + 1):
            own.append(stack.enter_context(host.listen()))
            assert own[-1].read()["hosting"]
        assert close_code(own[0]) == live.SUPERSEDED


@pytest.mark.parametrize("limit", ["MAX_SOCKETS", "MAX_SOCKETS_OF_ADDRESS"])
def test_a_socket_that_closes_makes_space(server, monkeypatch, limit):
    monkeypatch.setattr(live, limit, 1)
    host = Guest.host(server.player(), "race")

    def gets_in():
        with host.listen() as ear:
            try:
                return ear.read()
            except ConnectionClosed:
                return None

    with host.listen() as first:
        first.read()
        assert not gets_in()
    assert wait_until(gets_in)["type"] == "room"


SCORES = st.dictionaries(st.integers(1, 4), st.integers(0, 2))


@given(
    st.lists(
        st.tuples(SCORES, st.booleans(), st.sampled_from([True, False, False, False])),
        min_size=1,
        max_size=40,
    )
)
def test_whatever_frames_a_reader_has_missed_the_next_gives_it_the_room(ticks):
    async def follow():
        follower, room, shared = Follower("anna", "en"), None, None
        for tick, (scores, own, keeps_up) in enumerate(ticks, 1):
            while keeps_up and not follower.unsent.empty():
                room = merged(room, json.loads(follower.unsent.get_nowait()))
            players = [{"number": n, "score": scores[n]} for n in sorted(scores)]
            before, shared = shared, {"version": tick, "players": players}
            follower.tell(News(before, shared), {"game_id": own})
            if keeps_up:
                room = merged(room, json.loads(follower.unsent.get_nowait()))
                assert room == shared | {"game_id": own}

    asyncio.run(follow())


def test_a_socket_that_is_not_read_holds_up_nobody_and_catches_up(server, monkeypatch):
    # Padding fills the system's buffers in a few frames.
    shown, refused, push = views.shared_view, [], Follower._push
    monkeypatch.setattr(
        views, "shared_view", lambda room, now: shown(room, now) | {"pad": f"{now:<500000}"}
    )
    monkeypatch.setattr(Follower, "_push", lambda *given: push(*given) or bool(refused.append(1)))
    host = Guest.host(server.player(), "race")
    with host.listen(max_queue=1) as slow, host.listen() as quick:
        for number in range(200):
            host.do("PATCH", "/players/1", name=f"Host {number}")
            quick.until(lambda room, n=number: room["you"]["name"] == f"Host {n}")
            if refused:
                break
        assert refused
        slow.until(lambda room: room["you"] == quick.room["you"])
        assert [frame["type"] for frame in slow.frames].count("room") > 1
