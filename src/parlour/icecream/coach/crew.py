"""A thread for each core, each with an engine of its own. A running kernel holds no Python lock."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from math import inf
from queue import SimpleQueue
from time import monotonic
from typing import TypeVar

from parlour import kernels
from parlour.icecream.coach.engine import KERNEL, Engine, block_size

Job = TypeVar("Job")
Result = TypeVar("Result")
_SLOTS = 2**21


class Crew:
    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        self._kernels = [kernels.start_here(KERNEL, block_size(_SLOTS)) for _ in range(cores)]
        self._idle = SimpleQueue[Engine]()
        for kernel in self._kernels:
            self._idle.put(Engine(kernel, _SLOTS))

    def do(
        self, work: Callable[[Engine, Job], Result], jobs: Iterable[Job], until: float = inf
    ) -> Iterator[tuple[Job, Result]]:
        """Begin the jobs in order, and give results as they come, until that `monotonic` time."""
        with ThreadPoolExecutor(len(self._kernels)) as threads:
            running = {threads.submit(self._with_engine, work, job): job for job in jobs}
            try:
                while running and (left := until - monotonic()) > 0:
                    # On Windows, Ctrl-C cannot break into an endless wait.
                    for done in wait(running, min(left, 0.2), FIRST_COMPLETED).done:
                        yield running.pop(done), done.result()
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                while not all(future.done() for future in running):
                    for kernel in self._kernels:
                        kernel.stop()
                    wait(running, 0.005)

    def _with_engine(self, work: Callable[[Engine, Job], Result], job: Job) -> Result:
        engine = self._idle.get()
        try:
            return work(engine, job)
        finally:
            self._idle.put(engine)
