"""What every store must do: SQLite, PostgreSQL, Chromium's IndexedDB, and its stand-in."""

import asyncio
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.async_api import async_playwright
from sqlalchemy import func, select

from parlour.core.app import Stores
from parlour.core.play.store import Copy, Device, Merged, Paper, Profile, Record, Seat
from parlour.hosts.server.storage import tables
from parlour.hosts.server.storage.games import SqlGames
from parlour.hosts.server.storage.players import SqlPlayers
from parlour.hosts.server.storage.records import SqlRecords
from parlour.refusal import Unavailable
from tests.support.browsing import THRIFT, launch
from tests.support.databases import emptied
from tests.support.indexeddb import DELETE, NAME, block, storage_scripts, stores_in
from tests.support.stores import AWKWARD, NOW, begin, outlook, step

pytestmark = pytest.mark.anyio

DEVICE = "token of ada"
COUNT = """async (name) => {
  const { transact } = await import("./static/any/hosts/offline/web/database.js");
  return (await transact("readonly", (stores) => stores[name].getAll())).answer.length;
}"""


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def tabs(tmp_path_factory):
    """Two of one device."""
    with storage_scripts(tmp_path_factory.mktemp("scripts")) as host:
        async with async_playwright() as playwright:
            device = await (await launch(playwright, *THRIFT)).new_context()
            yield [await host.open_tab(device) for _ in range(2)]


@pytest.fixture(params=["sqlite", "postgresql", "indexeddb", "stand-in"])
def place(request):
    is_sql = request.param in ("sqlite", "postgresql")
    return request.param, is_sql and emptied(request.getfixturevalue(f"kept_{request.param}"))


@pytest.fixture
async def kept(place, tabs):
    """The stores, on a device where Ada plays."""
    kind, database = place
    if database:
        yield await in_database(database)
    else:
        yield await in_browser(*tabs, blocked=kind == "stand-in")


async def in_database(database):
    players = SqlPlayers(database)
    for name in ("ada", "bob"):
        await players.add(name, Device(f"token of {name}", "", NOW))

    def count(table):
        rows = select(func.count()).select_from(getattr(tables, table))
        return database.read(lambda db: db.scalar(rows))

    stores = Stores(SqlGames(database), players, SqlRecords(database))

    async def current():
        found = await players.find(DEVICE)
        return found and found[0].player

    return SimpleNamespace(stores=stores, rival=SqlGames(database), count=count, current=current)


async def in_browser(tab, other, blocked):
    """The Python half runs here, and reaches its script through Playwright instead of Pyodide."""
    await tab.reload()
    await tab.evaluate(DELETE, NAME)
    if blocked:
        await block(tab)
        # No other tab can reach the stand-in's memory.
        other = tab
    stores = stores_in(tab)
    await stores.players.add_profile(DEVICE, Profile(2, 0, "ada"))
    await stores.players.delete("first")
    count, current = partial(tab.evaluate, COUNT), stores.players.current
    return SimpleNamespace(
        stores=stores, rival=stores_in(other).games, count=count, current=current
    )


@pytest.fixture
def games(kept):
    return kept.stores.games


@pytest.fixture
def players(kept):
    return kept.stores.players


@pytest.fixture
def records(kept):
    return kept.stores.records


async def test_a_game_comes_back_exactly_as_it_was_stored(games):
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


async def test_of_rival_moves_one_wins_and_bystanders_are_unharmed(kept, games):
    contested, quiet = await begin(games, "contested"), await begin(games, "quiet")
    rivals = [step(contested, {"n": n}) for n in range(6)]
    # Two stores stand for two processes, or two tabs.
    stores = [games, kept.rival] * 3
    *won, bystander = await asyncio.gather(
        *(store.append(rival) for store, rival in zip(stores, rivals, strict=True)),
        games.append(step(quiet)),
    )
    assert (sum(won), bystander) == (1, True)
    assert (await games.load("contested", 0))[1] == [rivals[won.index(True)].move]


async def test_a_player_has_one_daily_puzzle_a_day(kept, games, records):
    assert await begin(games, "first", day="2027-01-15")
    assert not await begin(games, "second", day="2027-01-15")
    assert await begin(games, "third", "bob", day="2027-01-15")
    assert await records.dailies("ada", "any") == [
        ("first", "2027-01-15", None, 0, False, None, False)
    ]
    assert await kept.count("games") == 2


async def test_a_hint_withdraws_bests_and_keeps_progress(games, records):
    stored = await begin(games, "g")
    await games.append(step(stored, reached=[Record(0, "b", 5, True), Record(0, "p", 2, False)]))
    assert await records.records("ada", best=True) == {"b": 5}
    await games.mark_hinted("g", 1)
    assert await records.records("ada", best=True) == {}
    assert await records.records("ada", best=False) == {"p": 2}
    assert not await games.append(step(stored._replace(revision=1)))


async def test_help_from_another_game_leaves_what_was_earned(games, records):
    stored = await begin(games, "g")
    await games.append(step(stored, reached=[Record(0, "b", 5, True)]))
    await games.mark_helped("g", 1)
    await games.mark_helped("g", 5)
    marked, _ = await games.load("g", 0)
    assert (marked.hinted, marked.hints, marked.unaided_turns, marked.revision) == (True, 0, 1, 3)
    assert await records.records("ada", best=True) == {"b": 5}


async def test_help_is_kept_by_player_and_puzzle_until_it_is_old(records):
    for puzzle, at in (("old", 1), ("kept", 5), ("twice", 7), ("twice", 6)):
        await records.note_help("ada", {puzzle: NOW + at}, NOW + at - 5)
    assert await records.help_had("ada") == {"kept": NOW + 5, "twice": NOW + 7}
    assert await records.help_had("bob") == {}


async def test_the_best_of_the_other_games(games, records):
    for name, value in (("low", 3), ("high", 9)):
        await games.append(step(await begin(games, name), reached=[Record(0, "b", value, True)]))
    assert [await records.best_elsewhere("ada", "b", game) for game in ("low", "high")] == [9, 3]
    assert await records.best_elsewhere("ada", "other", "low") is None
    assert await records.best_elsewhere("bob", "b", "low") is None


async def test_history_is_newest_first_with_one_line_a_game(games, records):
    for n in range(4):
        await begin(games, f"g{n}", "bob", "ada", "ada", at=NOW + n)
    lines = await records.history("ada", 2, before=NOW + 3)
    assert [(line.id, line.seats, line.summary) for line in lines] == [
        ("g2", 3, {"n": 1}),
        ("g1", 3, {"n": 1}),
    ]
    assert await games.count_open("ada", NOW, NOW + 9) == 3


async def test_a_deleted_player_leaves_only_an_empty_seat(kept, games, players, records):
    own = await begin(games, "own")
    await games.append(step(own, reached=[Record(0, "b", 5, True)]))
    await begin(games, "shared", "ada", "bob")
    await players.delete("ada")
    assert (await games.load("own", 0), await records.history("ada")) == (None, [])
    assert await kept.current() != "ada"
    assert (await games.load("shared", 0))[0].seats == (Seat(None), Seat("bob", AWKWARD))
    assert [await kept.count(table) for table in ("moves", "records")] == [0, 0]


async def test_a_move_that_fails_halfway_leaves_nothing(games, records):
    stored = await begin(games, "g")
    with suppress(Unavailable):
        assert not await games.append(step(stored, score=9, reached=[Record(0, None, 1, True)]))
    assert await games.load("g", 0) == (stored, [])
    assert (await records.history("ada"))[0].score == 0
    assert await games.append(step(stored))


async def test_a_record_is_the_highest_value_that_a_game_of_that_player_holds(games, records):
    held = [("ada", "b", 9), ("ada", "b", 70), ("ada", "b", 0), ("ada", "b.2", 1), ("bob", "b", 99)]
    for n, (player, name, value) in enumerate(held):
        stored = await begin(games, f"g{n}", player)
        await games.append(step(stored, reached=[Record(0, name, value, True)]))
    assert await records.records("ada", best=True) == {"b": 70, "b.2": 1}
    await games.append(step((await games.load("g1", 0))[0], reached=[Record(0, "b", 8, True)]))
    assert await records.records("ada", best=True) == {"b": 9, "b.2": 1}


async def test_history_can_be_of_one_game(games, records):
    stored = await begin(games, "g")
    other = stored._replace(id="h", game="another", started_at=NOW + 1)
    await games.add([(other, outlook(other))])
    assert [line.id for line in await records.history("ada")] == ["h", "g"]
    assert [line.id for line in await records.history("ada", 1, game="any")] == ["g"]


async def test_a_merge_replaces_only_a_game_that_is_as_it_was_read(games, records):
    old = await begin(games, "old", day="2027-01-15")
    await games.append(step(old, reached=[Record(0, "old", 1, False)]))
    new, moves = old._replace(id="new", imported=True, revision=2), [step(old).move] * 2
    result = outlook(new, 7, NOW + 5, [Record(0, "new", 2, False)])._replace(moves=[2])
    copy = Copy(new, moves, result)
    assert not await games.merge([Merged(new, copy, [old])])
    assert await games.listed("ada") == [("old", NOW)]
    assert await games.merge([Merged(new, copy, [old._replace(revision=1)])])
    assert not await games.merge([Merged(new, copy, [])])
    assert await games.copies(["old", "new"]) == [Copy(new, moves)]
    assert await records.records("ada", best=False) == {"new": 2}
    assert await records.dailies("ada", "any") == [
        ("new", "2027-01-15", NOW + 5, 2, True, None, False)
    ]
    assert await begin(games, "this site's", day="2027-01-15")


async def test_records_are_added_to_a_game_that_lacks_them_and_has_not_changed(games, records):
    stored = await begin(games, "g")
    await games.append(step(stored, reached=[Record(0, "held", 5, False)]))
    await games.add_records(stored, [Record(0, "stale", 1, False)])
    await games.add_records(stored._replace(id="gone"), [Record(0, "gone", 1, False)])
    reached = [Record(0, "held", 7, False), Record(0, "new", 2, False)]
    await games.add_records(stored._replace(revision=1), reached)
    assert await records.records("ada", best=False) == {"held": 5, "new": 2}


async def test_a_daily_that_is_set_aside_loses_its_day_and_that_record(games, records):
    stored = await begin(games, "g", day="2027-01-15")
    await games.append(step(stored, reached=[Record(0, "day", 5, True), Record(0, "b", 5, True)]))
    await games.set_aside("g", "day")
    assert (await games.load("g", 0))[0] == stored._replace(day=None, revision=2)
    assert await records.dailies("ada", "any") == []
    assert await records.records("ada", best=True) == {"b": 5}


async def test_a_device_goes_over_to_its_first_other_profile(kept, players):
    [ada], eve = await players.profiles(DEVICE), Profile(3, 5, "eve", "Eve", NOW)
    for profile in (eve, eve._replace(id=4), eve._replace(player="somebody in another tab")):
        await players.add_profile(DEVICE, profile)
    await players.edit_profile(DEVICE, eve._replace(picture=6, nickname=AWKWARD))
    assert await players.profiles(DEVICE) == [ada, eve._replace(picture=6, nickname=AWKWARD)]
    for player in ("eve", "bob"):
        await players.switch(DEVICE, player)
    assert await kept.current() == "eve"
    await players.delete("eve")
    assert (await kept.current(), await players.profiles(DEVICE)) == ("ada", [ada])


async def test_papers_are_kept_all_or_none_and_go_with_their_player(players):
    paper = Paper(AWKWARD, NOW)
    assert await players.keep_papers("ada", {"a/1": paper, "a/2": paper, "ab": paper}, 3)
    assert not await players.keep_papers("ada", {"a/1": None, "c": paper, "d": paper}, 3)
    assert await players.keep_papers("ada", {"a/1": None, "c": paper}, 3)
    assert await players.papers("ada", "a/") == {"a/2": paper}
    assert [await players.papers("bob", ""), await players.is_blank("ada")] == [{}, False]
    await players.delete("ada")
    assert await players.papers("ada", "") == {}
