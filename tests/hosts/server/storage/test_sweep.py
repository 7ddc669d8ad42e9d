import asyncio
from datetime import UTC, datetime

from sqlalchemy import select

from parlour import fields
from parlour.core.play.games import DAY
from parlour.hosts.server import cookies
from parlour.hosts.server.storage import sweep, tables
from tests.support.servers import Server, ok, wait_until


def sweep_after(server, days):
    server.clock.advance(days * DAY)
    asyncio.run(sweep.Sweep(server.database, server.clock).once())


def rows(server):
    with server.database.reading.begin() as db:
        found = {
            name: db.execute(select(table)).all() for name, table in tables.metadata.tables.items()
        }
    return {name: len(each) for name, each in found.items() if each and name != "secrets"}


def play_some(player, paths, **options):
    view = player.start("fields", **options)
    for path in fields.journey(1).solution[:paths]:
        view = player.move(view, path=path)
    return view


def test_those_who_only_looked_in_leave_nothing(any_server, monkeypatch):
    monkeypatch.setattr(sweep, "AT_ONCE", 2)
    for _ in range(3):
        visitor = any_server.player()
        visitor.move(visitor.start("icecream"), guess="1111")
        visitor.start("fields")
    ok(any_server.player().post("/api/me/transfer"), 201)
    sweep_after(any_server, 29)
    assert rows(any_server) == {"players": 4, "devices": 4, "games": 6, "seats": 6, "moves": 3}
    sweep_after(any_server, 2)
    assert rows(any_server) == {}
    assert visitor.start("icecream")["turn"] == 0


def test_a_returning_player_finds_records_stars_and_finished_games(any_server):
    player, named = any_server.player(), any_server.player()
    ok(named.put("/api/me/name", json={"name": "Ada"}), 204)
    today = datetime.fromtimestamp(any_server.clock(), UTC).date()
    kept = [
        player.move(player.start("icecream"), give_up=True),
        play_some(player, 1),
        # Unfinished, but they hold stars.
        play_some(player, None),
        play_some(player, -1, practice=True),
        # Its clock runs out, and it counts towards a streak.
        ok(player.post(f"/api/daily/fields/{today}")),
    ]
    abandoned = player.move(player.start("icecream"), guess="1111")
    before = player.me()
    sweep_after(any_server, cookies.SECONDS / DAY)
    assert player.me() == before
    assert named.me()["name"] == "Ada"
    assert {line["id"] for line in ok(player.get("/api/me/games"))} == {v["id"] for v in kept}
    assert player.send_move(abandoned, guess="2222").status_code == 404


def test_a_slow_game_is_not_abandoned(any_server):
    player = any_server.player()
    view = player.start("icecream")
    for _ in range(3):
        sweep_after(any_server, 20)
        view = player.move(view, guess="1111")


def test_a_player_goes_only_when_their_cookie_has_run_out(any_server):
    gone, renewed = any_server.player(), any_server.player()
    for player in (gone, renewed):
        play_some(player, None)
    before = renewed.me()
    sweep_after(any_server, 300)
    # This gives the cookie a new lease without beginning a game.
    assert "set-cookie" in renewed.post("/api/me/transfer").headers
    sweep_after(any_server, cookies.SECONDS / DAY)
    assert renewed.me() == before
    assert ok(gone.get("/api/me/games")) == []
    sweep_after(any_server, 31)
    assert rows(any_server) == {}


def test_a_server_sweeps_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "FIRST_SWEEP", 0)
    monkeypatch.setattr(sweep, "BETWEEN_SWEEPS", 0.02)
    with Server(tmp_path) as server:
        server.player().start("icecream")
        assert rows(server)
        server.clock.advance(31 * DAY)
        wait_until(lambda: not rows(server))
