import asyncio
from datetime import UTC, datetime

from sqlalchemy import select

from parlour.core.play.games import DAY
from parlour.hosts.server import cookies
from parlour.hosts.server.storage import sweep, tables
from tests.support.servers import Server, ok, wait_until


def sweep_after(server, days, ran=3600):
    server.clock.advance(days * DAY)
    asyncio.run(server.app.state.services.sweep.once(ran))


def run_for(server, days):
    for _ in range(days):
        sweep_after(server, 1, ran=DAY)


def rows(server):
    with server.database.reading.begin() as db:
        found = {
            name: db.execute(select(table)).all() for name, table in tables.metadata.tables.items()
        }
    return {name: len(each) for name, each in found.items() if each and name != "secrets"}


def race(host, *, played):
    plan = {"kind": "race", "game": "icecream", "name": "Ola"}
    room = "/api/rooms/" + ok(host.post("/api/rooms", json=plan), 201)["code"]
    for order in ("start", "end") if played else ():
        ok(host.post(f"{room}/{order}"))
    return room


def test_a_player_goes_two_weeks_after_their_last_device_has_stayed_away(any_server, monkeypatch):
    monkeypatch.setattr(sweep, "AT_ONCE", 2)
    *gone, tablet = [any_server.player() for _ in range(4)]
    for device in gone:
        device.move(device.start("icecream"), guess="1111")
    unfinished = tablet.move(tablet.start("icecream"), guess="1111")
    ok(tablet.post("/api/me/profiles", json={"picture": 1}))
    sweep_after(any_server, 300)
    assert "set-cookie" in tablet.get("/api/me").headers
    sweep_after(any_server, 102)
    run_for(any_server, 13)
    assert rows(any_server)["players"] == 5
    run_for(any_server, 1)
    assert rows(any_server)["players"] == 2
    ok(tablet.post("/api/me/profiles/1/use"))
    assert tablet.see(unfinished) == unfinished
    sweep_after(any_server, cookies.SECONDS / DAY + 2)
    run_for(any_server, 14)
    assert rows(any_server) == {"uptime": 1}


def test_no_jump_of_the_clock_deletes_anything_and_any_use_saves(any_server):
    host = any_server.player()
    room = race(host, played=True)
    before = ok(host.get(f"{room}/results"))
    for _ in range(20):
        sweep_after(any_server, 500)
    run_for(any_server, 13)
    # As when a backup of this moment is restored a month later.
    sweep_after(any_server, 30)
    run_for(any_server, 13)
    ok(host.get(room))
    run_for(any_server, 14)
    assert ok(host.get(f"{room}/results")) == before


def test_servers_side_by_side_count_each_day_once(server, player):
    player.start("icecream")
    sweep_after(server, 402)
    for _ in range(13):
        run_for(server, 1)
        sweep_after(server, 0, ran=DAY)
    assert rows(server)["games"] == 1


def test_a_room_is_kept_until_the_day_that_it_shows_and_its_names_go_with_it(any_server):
    any_server.clock.stop_at(datetime(2027, 1, 1, 12, tzinfo=UTC).timestamp())
    host = any_server.player()
    kept = [ok(host.get(race(host, played=played)))["kept_until"] for played in (False, True)]
    assert kept == ["2027-01-08", "2027-04-01"]
    sweep_after(any_server, 89)
    run_for(any_server, 15)
    assert rows(any_server)["rooms"] == 1
    run_for(any_server, 1)
    assert "rooms" not in rows(any_server)
    assert b"Ola" not in host.get("/api/me/export").content
    assert len(ok(host.get("/api/me/games"))) == 1


def test_a_server_sweeps_by_itself(data, monkeypatch):
    for name, seconds in (("FIRST_SWEEP", 0), ("BETWEEN_SWEEPS", 0.02), ("GRACE", 0.05)):
        monkeypatch.setattr(sweep, name, seconds)
    with Server(data) as server:
        server.player().start("icecream")
        assert rows(server)["games"] == 1
        server.clock.advance(402 * DAY)
        wait_until(lambda: "games" not in rows(server))
