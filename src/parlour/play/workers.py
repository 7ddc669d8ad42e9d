"""Runs each game's adviser in a process of its own, so that no search holds up a move."""

import asyncio
import importlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any

from parlour.game import Json
from parlour.refusal import TooMany, Unavailable
from parlour.text import t

MAX_WAITING = 32
# Advisers keep to a budget of a few seconds; one that takes this long has hung.
PATIENCE = 60.0

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, adviser: str, patience: float = PATIENCE) -> None:
        self.pid: int | None = None
        self._adviser = adviser
        self._patience = patience
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def warm_up(self) -> None:
        with suppress(Unavailable):
            await self._in_turn(os.getpid)

    async def ask(self, question: Json, view: Json | None) -> Json:
        if self._waiting >= MAX_WAITING:
            raise TooMany(t("The coach is busy. Ask again in a moment."))
        answer: Json = await self._in_turn(_answer, self._adviser, question, view)
        return answer

    def stop(self) -> None:
        """It holds nothing worth saving, and may be deep in a search, so it is simply ended."""
        pool, pid = self._pool, self.pid
        self._pool = self.pid = None
        if pid is not None:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
        if pool is not None:
            pool.shutdown(wait=False, cancel_futures=True)

    async def _in_turn(self, work: Callable[..., Any], *arguments: object) -> Any:
        self._waiting += 1
        try:
            async with self._turn:
                # A worker that died while idle costs nobody an answer: its successor gives it.
                for _ in range(2):
                    try:
                        return await self._run(work, *arguments)
                    except BrokenProcessPool:
                        log.warning("The worker for %s died, and is replaced", self._adviser)
                        self.pid = None
                        self.stop()
                    except TimeoutError:
                        log.warning("The worker for %s hung, and is replaced", self._adviser)
                        self.stop()
                        break
        finally:
            self._waiting -= 1
        raise Unavailable(t("The coach could not answer. Please ask again."))

    async def _run(self, work: Callable[..., Any], *arguments: object) -> Any:
        run = asyncio.get_running_loop().run_in_executor
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, initializer=_settle_in)
            self.pid = await run(self._pool, os.getpid)
            await run(self._pool, _warm_up, self._adviser)
        return await asyncio.wait_for(run(self._pool, work, *arguments), self._patience)


def _settle_in() -> None:
    # Ctrl+C is for the server, which then stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _warm_up(adviser: str) -> None:
    importlib.import_module(adviser).warm_up()


def _answer(adviser: str, question: Json, view: Json | None) -> Any:
    return importlib.import_module(adviser).answer(question, view)
