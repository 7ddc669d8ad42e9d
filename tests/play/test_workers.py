import asyncio
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from parlour.icecream.game import IceCreamCode
from parlour.play import workers
from parlour.refusal import Malformed, TooMany, Unavailable
from tests.support.servers import PATIENCE, Player, Server, ServerProcess, ok, refusal

ADVISER = "tests.support.slow_adviser"
PID = {"topic": "pid"}


@pytest.fixture
def wait(tmp_path):
    return {"topic": "wait", "began": str(tmp_path / "began"), "until": str(tmp_path / "until")}


def with_worker(scenario, **options):
    async def run():
        worker = workers.Worker(ADVISER, **options)
        try:
            await scenario(worker)
        finally:
            worker.stop()

    asyncio.run(run())


def test_a_worker_is_another_process_and_passes_refusals_on():
    async def scenario(worker):
        assert (await worker.ask(PID, None))["pid"] == worker.pid != os.getpid()
        with pytest.raises(Malformed, match="No kale"):
            await worker.ask({"topic": "refuse"}, None)

    with_worker(scenario)


def test_a_dead_worker_is_replaced():
    async def scenario(worker):
        await worker.warm_up()
        first = worker.pid
        psutil.Process(first).kill()
        assert (await worker.ask(PID, None))["pid"] != first
        with pytest.raises(Unavailable):
            await worker.ask({"topic": "die"}, None)
        assert (await worker.ask(PID, None))["pid"] == worker.pid

    with_worker(scenario)


def test_a_hung_worker_is_ended(wait):
    async def scenario(worker):
        with pytest.raises(Unavailable):
            await worker.ask(wait, None)
        assert worker.pid is None

    with_worker(scenario, patience=0.2)


def test_the_queue_is_bounded(wait, tmp_path):
    async def scenario(worker):
        asked = [asyncio.create_task(worker.ask(wait, None)) for _ in range(workers.MAX_WAITING)]
        await asyncio.sleep(0)
        with pytest.raises(TooMany):
            await worker.ask(PID, None)
        (tmp_path / "until").touch()
        assert await asyncio.gather(*asked) == [{"pid": worker.pid}] * workers.MAX_WAITING

    with_worker(scenario)


def test_a_question_in_progress_holds_up_no_move(tmp_path, wait):
    game = IceCreamCode()
    game.adviser = ADVISER
    with Server(tmp_path / "data", {game.name: game}) as server, ThreadPoolExecutor() as pool:
        asker, mover = server.player(), server.player()
        asked = pool.submit(asker.post, "/api/advice/icecream", json=wait)
        while not (tmp_path / "began").exists() and not asked.done():
            time.sleep(0.01)
        assert mover.move(mover.start("icecream"), guess="1111")["turn"] == 1
        assert not asked.done()
        (tmp_path / "until").touch()
        ok(asked.result())


def test_the_server_itself_never_imports_the_solvers_libraries():
    check = "import sys, parlour.cli.server; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_workers_do_not_outlive_a_killed_server(tmp_path):
    with ServerProcess("--data", tmp_path) as server, Player(server.url) as player:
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
