"""A process that does one piece of work at a time, and is replaced if it dies or hangs."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from parlour.core.text import t
from parlour.refusal import Unavailable

log = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        self.pid: int | None = None
        self._process: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()

    async def do(self, work: bytes, arguments: tuple[float, ...], patience: float) -> object:
        """`work` is a pickled function. Cancelling it ends the process."""
        async with self._turn:
            # A worker that died while idle costs nobody an answer: its successor gives it.
            for _ in range(2):
                try:
                    return await self._try(work, arguments, patience)
                except BrokenProcessPool:
                    log.warning("A worker died, and is replaced")
                    self.pid = None
                    self.stop()
                except TimeoutError:
                    log.warning("A worker hung, and is replaced")
                    self.stop()
                    break
                except asyncio.CancelledError:
                    self.stop()
                    raise
        raise Unavailable(t("That could not be worked out just now. Please try again."))

    def stop(self) -> None:
        """It holds nothing worth saving, and may be deep in a search, so it is simply ended."""
        process, pid = self._process, self.pid
        self._process = self.pid = None
        if pid is not None:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
        if process is not None:
            process.shutdown(wait=False, cancel_futures=True)

    async def _try(self, work: bytes, arguments: tuple[float, ...], patience: float) -> object:
        run = asyncio.get_running_loop().run_in_executor
        if self._process is None:
            spawn = multiprocessing.get_context("spawn")
            self._process = ProcessPoolExecutor(1, spawn, initializer=_settle_in)
            self.pid = await run(self._process, os.getpid)
        return await asyncio.wait_for(run(self._process, _do, work, arguments), patience)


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


def _do(work: bytes, arguments: tuple[float, ...]) -> object:
    return pickle.loads(work)(*arguments)
