"""The server's slow work without the cost of a process, and searches without a wall clock."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor


class WorkerInProcess:
    """Stands in for the pool's `Worker`. Work and answers are still pickled."""

    # One for all, as a real worker's searches never meet another thread.
    _thread = ThreadPoolExecutor(1, "worker")

    async def do(self, work, arguments, patience):
        done = self._thread.submit(lambda: pickle.dumps(pickle.loads(work)(*arguments)))
        return pickle.loads(await asyncio.wrap_future(done))

    def stop(self):
        pass


class SearchClock:
    """Stands in for `time`. A search reads it after each portion of work, and only that moves it.

    So a search of 0.4 seconds gets equally far on any machine, however busy.
    """

    SECONDS_A_PORTION = 0.002

    def __init__(self):
        self._readings = 0

    def monotonic(self):
        self._readings += 1
        return self._readings * self.SECONDS_A_PORTION
