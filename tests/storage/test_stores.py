"""The stores, each test on SQLite and on PostgreSQL."""

import asyncio
import threading

import pytest
from sqlalchemy import event, func, select, update

from parlour.cli.wiring import build_services
from parlour.game import Move, Standing
from parlour.play.store import Judged, Outlook, Record, Seat, StoredGame
from parlour.refusal import Conflict, Illegal, Malformed
from parlour.server.storage import bulk, tables
from parlour.server.storage.games import SqlGames
from parlour.server.storage.players import SqlPlayers
from parlour.server.storage.records import SqlRecords
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.anyio

NOW = 1_800_000_000.1234567
AWKWARD = "Ģirts 😀 '\"%s ? :name {new} \\ --"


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
        await players.add(name, f"token of {name}", NOW)
    return players


def outlook(stored, score=0, ends_at=None, reached=()):
    standings = [Standing(score + n, 1 / 3, summary={"n": n}) for n in range(len(stored.seats))]
    return Outlook(ends_at, standings, [0] * len(standings), reached)


async def begin(games, id, *sitters, at=NOW, **occasion):
    seats = tuple(Seat(player, AWKWARD) for player in sitters or ["ada"])
    stored = StoredGame(id, "any", 1, {"text": AWKWARD, "none": None}, seats, at, **occasion)
    return stored if await games.add([(stored, outlook(stored))]) else None


def step(stored, action=None, **result):
    move = Move(0, action or {}, NOW + 1 / 3, {"drawn": [1.5, None]})
    return Judged(stored, stored.revision, move, outlook(stored, **result))


async def count(database, table):
    return await database.read(lambda db: db.scalar(select(func.count()).select_from(table)))


async def test_a_game_comes_back_exactly_as_it_was_stored(games, players):
    stored = await begin(games, "g", "ada", None, day="2027-01-15", room="CDFHJK", sealed=True)
    first = step(stored, {"text": AWKWARD + "\0"})
    second = step(stored._replace(revision=1), {"n": 2**70})
    assert await games.append(first)
    assert await games.append(second)
    now = stored._replace(revision=2)
    assert await games.load("g", 0) == (now, [first.move, second.move])
    assert await games.load("g", 1) == (now, [second.move])
    assert await games.revision("g") == 2
    assert (await games.load("other", 0), await games.revision("other")) == (None, None)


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


async def test_of_rival_moves_one_wins_and_bystanders_are_unharmed(database, games, players):
    contested, quiet = await begin(games, "contested"), await begin(games, "quiet")
    rivals = [step(contested, {"n": n}) for n in range(6)]
    # Two stores stand for two processes.
    stores = [games, SqlGames(database)] * 3
    *won, bystander = await asyncio.gather(
        *(store.append(rival) for store, rival in zip(stores, rivals, strict=True)),
        games.append(step(quiet)),
    )
    assert (sum(won), bystander) == (1, True)
    assert (await games.load("contested", 0))[1] == [rivals[won.index(True)].move]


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


async def test_a_player_has_one_daily_puzzle_a_day(database, games, players, records):
    assert await begin(games, "first", day="2027-01-15")
    assert not await begin(games, "second", day="2027-01-15")
    assert await begin(games, "third", "bob", day="2027-01-15")
    assert await records.dailies("ada", "any") == [("first", "2027-01-15", None, 0)]
    assert await count(database, tables.games) == 2


async def test_a_hint_withdraws_bests_and_keeps_progress(games, players, records):
    stored = await begin(games, "g")
    await games.append(step(stored, reached=[Record(0, "b", 5, True), Record(0, "p", 2, False)]))
    assert await records.records("ada", best=True) == {"b": 5}
    await games.mark_hinted("g")
    assert await records.records("ada", best=True) == {}
    assert await records.records("ada", best=False) == {"p": 2}
    assert not await games.append(step(stored._replace(revision=1)))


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


async def test_history_is_newest_first_with_one_line_a_game(games, players, records):
    for n in range(4):
        await begin(games, f"g{n}", "bob", "ada", "ada", at=NOW + n)
    lines = await records.history("ada", 2, before=NOW + 3)
    assert [(line.id, line.seats, line.summary) for line in lines] == [
        ("g2", 3, {"n": 1}),
        ("g1", 3, {"n": 1}),
    ]
    assert await games.count_open("ada", NOW, NOW + 9) == 3


async def test_a_transfer_merges_once_and_in_time(games, players, records):
    await begin(games, "a", "ada", day="2027-01-15")
    await begin(games, "b", "bob", day="2027-01-15")
    await players.rename("bob", "Bob")
    await players.offer_transfer("ada", "old", NOW + 5)
    await players.offer_transfer("ada", "new", NOW + 5)
    assert not await players.take_transfer("old", "bob", NOW)
    assert not await players.take_transfer("new", "bob", NOW + 6)
    assert await players.take_transfer("new", "bob", NOW)
    assert not await players.take_transfer("new", "cyd", NOW)
    assert (await players.find("token of bob"), await players.name("ada")) == ("ada", "Bob")
    assert {line.id for line in await records.history("ada")} == {"a", "b"}
    assert [go.id for go in await records.dailies("ada", "any")] == ["a", "b"]


async def test_a_deleted_player_leaves_only_an_empty_seat(database, games, players):
    own = await begin(games, "own")
    await games.append(step(own, reached=[Record(0, "b", 5, True)]))
    await begin(games, "shared", "ada", "bob")
    await players.delete("ada")
    assert (await games.load("own", 0), await players.find("token of ada")) == (None, None)
    assert (await games.load("shared", 0))[0].seats == (Seat(None), Seat("bob", AWKWARD))
    assert [await count(database, table) for table in (tables.moves, tables.records)] == [0, 0]


async def test_all_processes_agree_on_the_secret(database):
    secrets = await asyncio.gather(*(SqlRecords(database).secret() for _ in range(4)))
    assert [len(secret) for secret in set(secrets)] == [32]


async def test_a_server_with_an_old_memory_is_put_right(database, clock, services):
    here, there = services.games, build_services(database, clock).games
    player, _ = await services.players.welcome()
    game = (await here.start(player, "icecream", {}, [Seat(player)]))["id"]
    await there.move(game, player, 0, {"guess": "1111"})
    with pytest.raises(Conflict):
        await here.move(game, player, 0, {"guess": "2222"})
    await here.move(game, player, 1, {"give_up": True})
    assert (await there.move(game, player, 1, {"give_up": True}))["turn"] == 2
    with pytest.raises(Illegal, match="over"):
        await there.move(game, player, 2, {"guess": "3333"})


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_text_that_postgresql_cannot_hold_is_the_requests_fault(players):
    with pytest.raises(Malformed):
        await players.rename("ada", "\0")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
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
