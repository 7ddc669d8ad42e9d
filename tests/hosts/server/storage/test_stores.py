"""What only a server's stores do, on SQLite and on PostgreSQL. See also `test_any_store.py`."""

import asyncio
import threading

import pytest
from sqlalchemy import event, select, update

from parlour.core.play.store import Device, Profile, Record, Seat
from parlour.hosts.server.storage import bulk, tables
from parlour.hosts.server.storage.games import SqlGames
from parlour.hosts.server.storage.players import SqlPlayers
from parlour.hosts.server.storage.records import SqlRecords
from parlour.hosts.server.wiring import build_services
from parlour.refusal import Conflict, Illegal, Malformed
from tests.support.servers import PATIENCE
from tests.support.stores import AWKWARD, NOW, begin, step

pytestmark = pytest.mark.anyio


@pytest.fixture
def games(database):
    return SqlGames(database)


@pytest.fixture
def records(database):
    return SqlRecords(database)


@pytest.fixture
async def players(database):
    players = SqlPlayers(database)
    for name in ("ada", "bob", "cyd"):
        await players.add(name, Device(f"token of {name}", "", NOW))
    return players


async def test_moves_that_arrive_together_share_a_commit(database, games, players, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_AT_ONCE", 7)
    begun = [await begin(games, f"g{n:02}") for n in range(20)]
    commits = []
    event.listen(database.writing, "commit", commits.append)
    steps = [step(game, score=n, ends_at=NOW if n % 2 else None) for n, game in enumerate(begun)]
    assert await asyncio.gather(*map(games.append, steps)) == [True] * 20
    assert len(commits) == 1
    lines = sorted(await SqlRecords(database).history("ada"))
    assert [(line.score, line.ends_at) for line in lines] == [
        (n, NOW if n % 2 else None) for n in range(20)
    ]


async def test_a_move_is_stored_whole_or_not_at_all(games, players, records):
    stored = await begin(games, "g")
    broken = step(stored, score=9, reached=[Record(0, "best", None, True)])
    assert not await games.append(broken)
    assert await games.load("g", 0) == (stored, [])
    assert (await records.history("ada"))[0].score == 0


async def test_a_move_whose_sender_hangs_up_spoils_no_other(games, players):
    left, stayed = await begin(games, "left"), await begin(games, "stayed")
    tasks = [asyncio.create_task(games.append(step(game))) for game in (left, stayed)]
    await asyncio.sleep(0)
    tasks[0].cancel()
    assert await tasks[1]


async def test_leaders_are_the_named_each_with_their_best(games, players, records):
    await players.rename("ada", AWKWARD)
    for n, (player, value) in enumerate([("ada", 7), ("ada", 7), ("ada", 3), ("bob", 9)]):
        stored = await begin(games, f"g{n}", player)
        await games.append(step(stored, reached=[Record(0, "b", value, True)]))
    assert await records.leaders("b", 5) == [("ada", AWKWARD, 7)]
    await players.rename("bob", "Bob")
    assert await records.leaders("b", 5) == [("bob", "Bob", 9), ("ada", AWKWARD, 7)]
    await games.append(step(stored._replace(revision=1), reached=[Record(0, "b", 4, True)]))
    assert await records.leaders("b", 1) == [("ada", AWKWARD, 7)]
    await players.rename("ada", None)
    assert await records.leaders("b", 5) == [("bob", "Bob", 4)]


async def test_a_transfer_merges_once_and_in_time(games, players, records):
    await begin(games, "a", "ada", day="2027-01-15")
    await begin(games, "b", "bob", day="2027-01-15")
    await players.rename("bob", "Bob")
    for key in ("old", "new"):
        await players.offer(Profile(1, 4, "ada"), key, NOW + 5)
    tries = ("old", NOW), ("new", NOW), ("new", NOW)
    assert await players.offered("new", NOW + 6, use_up=False) is None
    offers = [await players.offered(key, at, use_up=True) for key, at in tries]
    assert offers == [None, ("ada", 4, None, False), None]
    await players.join("bob", "ada")
    assert ((await players.find("token of bob"))[0].player, await players.name("ada")) == (
        "ada",
        "Bob",
    )
    assert {line.id for line in await records.history("ada")} == {"a", "b"}
    assert [go.id for go in await records.dailies("ada", "any")] == ["a", "b"]


async def test_all_processes_agree_on_the_secret(database):
    secrets = await asyncio.gather(*(SqlRecords(database).secret() for _ in range(4)))
    assert [len(secret) for secret in set(secrets)] == [32]


async def test_a_server_with_an_old_memory_is_put_right(database, clock, services):
    here, there = services.games, build_services(database, clock).games
    player, _ = await services.players.welcome()
    game = (await services.app.starts.start(player, "icecream", {}, [Seat(player)])).stored.id
    await there.move(game, player, 0, {"guess": "1111"})
    with pytest.raises(Conflict):
        await here.move(game, player, 0, {"guess": "2222"})
    await here.move(game, player, 1, {"give_up": True})
    assert (await there.move(game, player, 1, {"give_up": True}))["turn"] == 2
    with pytest.raises(Illegal, match="over"):
        await there.move(game, player, 2, {"guess": "3333"})


@pytest.mark.parametrize("database_kind", ["postgresql"])
async def test_text_that_postgresql_cannot_hold_is_the_requests_fault(players):
    with pytest.raises(Malformed):
        await players.rename("ada", "\0")


@pytest.mark.parametrize("database_kind", ["postgresql"])
async def test_both_sides_of_a_deadlock_get_through(database, players):
    holding = {"ada": threading.Event(), "bob": threading.Event()}

    def crosswise(first, second):
        def work(db):
            db.exec_driver_sql("SET LOCAL deadlock_timeout = '20ms'")
            later = update(tables.players).values(seen_at=tables.players.c.seen_at + 1)
            db.execute(later.where(tables.players.c.id == first))
            holding[first].set()
            holding[second].wait(PATIENCE)
            db.execute(later.where(tables.players.c.id == second))

        return database.write(work)

    await asyncio.gather(crosswise("ada", "bob"), crosswise("bob", "ada"))
    seen = await database.read(lambda db: db.scalars(select(tables.players.c.seen_at)).all())
    assert sorted(seen) == [NOW, NOW + 2, NOW + 2]
