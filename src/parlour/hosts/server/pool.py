"""Runs slow work in other processes, and shares them fairly when a whole class asks at once."""

import asyncio
import math
import os
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from parlour.core.play.runner import Done
from parlour.core.text import t
from parlour.hosts.server.worker import Worker
from parlour.refusal import TooMany, Unavailable

MAX_WAITING = 1000
MAX_WAITING_BYTES = 200 * 2**20
# By a job's guess at its seconds. Slow jobs leave one worker free, and long ones two.
SLOW, LONG = 0.5, 5.0
# Searches that wait together are cut short, so that each is answered within this many seconds.
PROMISE, SHORTEST_SEARCH = 3.5, 0.02
# Lets the first page out before the workers take a core.
WARM_UP_DELAY = 1.0


@dataclass(eq=False)
class Job:
    # Pickled, which also tells equal jobs.
    work: bytes
    seconds: float
    is_search: bool
    asked_at: float = field(default_factory=time.monotonic)
    askers: int = 0
    outcome: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    doing: asyncio.Task[None] | None = None


class Pool:
    def __init__(self, cores: int | None = None, patience: float = 60.0) -> None:
        """A job that overruns its guess by `patience` seconds has hung."""
        self._cores = cores or min(max(os.cpu_count() or 1, 2), 4)
        self._patience = patience
        # Each starts its process at its first job.
        self.workers = [Worker() for _ in range(self._cores + 1)]
        self._busy: dict[Worker, Job] = {}
        self._waiting: list[Job] = []
        self._by_work: dict[bytes, Job] = {}

    async def run(self, work: Callable[[], Done], seconds: float) -> Done:
        return cast(Done, await self._ask(Job(pickle.dumps(work), seconds, is_search=False)))

    async def search(self, work: Callable[[float], Done], seconds: float) -> Done:
        return cast(Done, await self._ask(Job(pickle.dumps(work), seconds, is_search=True)))

    async def warm_up(self, warm_ups: Sequence[Callable[[], None]]) -> None:
        await asyncio.sleep(WARM_UP_DELAY)
        for worker in self.workers:
            for warm_up in warm_ups:
                with suppress(Unavailable):
                    await worker.do(pickle.dumps(warm_up), (), self._patience)

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()

    async def _ask(self, new: Job) -> object:
        job = self._by_work.get(new.work) or self._admit(new)
        job.askers += 1
        try:
            return await asyncio.shield(job.outcome)
        finally:
            job.askers -= 1
            if not job.askers and not job.outcome.done():
                self._drop(job)

    def _admit(self, job: Job) -> Job:
        held = sum(len(other.work) for other in self._waiting)
        if len(self._waiting) >= MAX_WAITING or held > MAX_WAITING_BYTES:
            raise TooMany(t("The server is busy. Try again in a moment."))
        self._by_work[job.work] = job
        self._waiting.append(job)
        self._hand_out()
        return job

    def _drop(self, job: Job) -> None:
        """Nobody waits for it any more. Only a long job is worth the end of its worker."""
        job.outcome.cancel()
        del self._by_work[job.work]
        if job.doing is None:
            self._waiting.remove(job)
        elif job.seconds > LONG:
            job.doing.cancel()

    def _hand_out(self) -> None:
        # The first workers are preferred, as a solver remembers what it has found.
        for worker in self.workers:
            if worker not in self._busy and (job := self._next_job()):
                self._waiting.remove(job)
                arguments = (self._share(job),) if job.is_search else ()
                self._busy[worker] = job
                job.doing = asyncio.create_task(self._do(worker, job, arguments))
                job.doing.add_done_callback(partial(self._free, worker))

    def _next_job(self) -> Job | None:
        """The one that would be done first if each had begun when it was asked for."""
        longest = math.inf
        for limit, workers in ((LONG, max(1, self._cores - 1)), (SLOW, self._cores)):
            if sum(job.seconds > limit for job in self._busy.values()) >= workers:
                longest = limit
        allowed = (job for job in self._waiting if job.seconds <= longest)
        return min(allowed, key=lambda job: job.asked_at + job.seconds, default=None)

    def _share(self, job: Job) -> float:
        def searches(jobs: Sequence[Job]) -> int:
            return sum(other.is_search and other.seconds > SLOW for other in jobs)

        time_left = job.asked_at + PROMISE - time.monotonic()
        turns = math.ceil((1 + searches(self._waiting)) / self._cores)
        share = job.seconds / (1 + searches(list(self._busy.values())))
        if turns > 1 or time_left < PROMISE - SLOW:
            share = min(share, time_left / turns)
        return max(share, SHORTEST_SEARCH)

    async def _do(self, worker: Worker, job: Job, arguments: tuple[float, ...]) -> None:
        done = asyncio.ensure_future(
            worker.do(job.work, arguments, 4 * job.seconds + self._patience)
        )
        with suppress(Exception):
            await done
        if job.outcome.cancelled():
            return
        del self._by_work[job.work]
        if error := done.exception():
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(done.result())

    def _free(self, worker: Worker, _done: object) -> None:
        del self._busy[worker]
        self._hand_out()
