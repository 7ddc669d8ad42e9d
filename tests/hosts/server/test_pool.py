import asyncio
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psutil
import pytest

from parlour import fields
from parlour.core.feature import Feature
from parlour.hosts.server import pool as pools
from parlour.refusal import Malformed, TooMany, Unavailable
from tests.support.servers import PATIENCE, Player, Server, ServerProcess, ok, refusal, wait_until
from tests.support.slow_adviser import SlowlyCoached, refuse, wait

pytestmark = [pytest.mark.anyio, pytest.mark.real_workers]
QUICK, SLOW, LONG = 0.1, 1, 30


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def pool():
    pool = pools.Pool(cores=2)
    yield pool
    pool.stop()


@pytest.fixture
def ask(pool, tmp_path):
    """Asks for work that goes on until `go`."""
    return lambda name, seconds: asyncio.create_task(
        pool.run(partial(wait, tmp_path, name), seconds)
    )


@pytest.fixture
def go(tmp_path):
    return (tmp_path / "go").touch


async def test_a_worker_is_another_process_and_passes_refusals_on(pool):
    assert await pool.run(os.getpid, QUICK) == pool.workers[0].pid != os.getpid()
    with pytest.raises(Malformed, match="No kale"):
        await pool.run(refuse, QUICK)


async def test_a_dead_worker_is_replaced(pool):
    first = await pool.run(os.getpid, QUICK)
    psutil.Process(first).kill()
    assert await pool.run(os.getpid, QUICK) != first
    with pytest.raises(Unavailable):
        await pool.run(partial(os._exit, 1), QUICK)
    assert await pool.run(os.getpid, QUICK) == pool.workers[0].pid


async def test_a_hung_worker_is_ended(tmp_path):
    pool = pools.Pool(patience=0.2)
    with pytest.raises(Unavailable):
        await pool.run(partial(wait, tmp_path, "for ever"), 0)
    assert pool.workers[0].pid is None


async def test_the_queue_is_bounded(pool, ask, go, monkeypatch):
    monkeypatch.setattr(pools, "MAX_WAITING", 3)
    asked = [ask(name, LONG) for name in "abcd"]
    await asyncio.sleep(0)
    with pytest.raises(TooMany):
        await pool.run(os.getpid, QUICK)
    go()
    assert await asyncio.gather(*asked) == list("abcd")


async def test_equal_work_is_done_once_even_if_its_first_asker_leaves(ask, go, tmp_path):
    first, *others = [ask("same", LONG) for _ in range(5)]
    await asyncio.sleep(0)
    first.cancel()
    go()
    assert await asyncio.gather(*others) == ["same"] * 4
    assert len((tmp_path / "same").read_text().split()) == 1


async def test_short_work_passes_long(pool, ask, go, tmp_path):
    asked = [ask(f"long {n}", LONG) for n in range(3)] + [ask(f"slow {n}", SLOW) for n in range(3)]
    await asyncio.sleep(0)
    assert await pool.run(os.getpid, QUICK)
    await asyncio.to_thread(wait_until, lambda: len(list(tmp_path.iterdir())) == 2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["long 0", "slow 0"]
    go()
    assert len(await asyncio.gather(*asked)) == 6


async def test_work_whose_asker_has_gone_is_never_begun(ask, go, tmp_path):
    first, left, last = [ask(name, LONG) for name in ("first", "left", "last")]
    await asyncio.sleep(0)
    left.cancel()
    go()
    await asyncio.gather(first, last)
    assert not (tmp_path / "left").exists()


async def test_searches_that_wait_together_share_the_time(pool, go, tmp_path):
    go()
    searches = [partial(wait, tmp_path, str(n)) for n in range(30)]
    assert await pool.search(searches[0], 2.5) == 2.5
    shares = await asyncio.gather(*(pool.search(search, 2.5) for search in searches))
    assert 0 < min(shares) <= sorted(shares)[15] < 2.5 / 5


def test_a_question_holds_up_no_move_and_ends_when_its_asker_hangs_up(tmp_path):
    question = {"topic": "wait", "folder": str(tmp_path)}
    began, features = tmp_path / "began", [Feature("parlour.icecream", SlowlyCoached())]
    with Server(tmp_path / "data", features) as server, ThreadPoolExecutor() as threads:
        asker, mover = server.player(), server.player()
        while not (began.exists() and began.read_text()):
            with pytest.raises(httpx.ReadTimeout):
                asker.post("/api/advice/icecream", json=question, timeout=3)
        worker = int(began.read_text().split()[0])
        wait_until(lambda: not psutil.pid_exists(worker))
        began.unlink()
        asked = threads.submit(asker.post, "/api/advice/icecream", json=question)
        wait_until(began.exists)
        assert mover.move(mover.start("icecream"), guess="1111")["turn"] == 1
        assert not asked.done()
        (tmp_path / "go").touch()
        ok(asked.result())


def test_boards_are_dealt_outside_the_servers_process(server, player, monkeypatch):
    monkeypatch.setattr("parlour.fields.deal", None)
    view = player.start("fields", seed=7, practice=True)
    monkeypatch.undo()
    for path in fields.deal(level=1, seed=7).solution:
        view = player.move(view, path=list(path))
    monkeypatch.setattr("parlour.fields.deal", None)
    assert player.move(view, next=True)["level"] == 2


def test_the_server_itself_never_imports_the_solvers_libraries():
    server = "parlour.hosts.server.commands.server"
    check = f"import sys, {server}; print({{'numba', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_workers_do_not_outlive_a_killed_server(data):
    with ServerProcess("--data", data) as server, Player(server.url) as player:
        refusal(player.post("/api/advice/fields", json={"topic": "hint"}), 422)
        children = psutil.Process(server.process.pid).children()
        server.kill()
        deadline = time.monotonic() + PATIENCE
        while any(map(is_alive, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert children
        assert not any(map(is_alive, children))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
