"""Reads a workbook in a process of its own, which is ended if it swells.

calamine has no limits to set. A file of 2 KB can make it take 3 GB, or abort its process.
"""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from threading import Event, Thread
from typing import TypeVar, cast

from parlour.core.sheets.grid import too_sparse, unreadable
from parlour.refusal import Refusal

Done = TypeVar("Done")
MAX_MEMORY, MAX_SECONDS = 180 * 2**20, 10
LOOK_EVERY = 0.005


def run_apart(work: Callable[..., Done], *given: object) -> Done:
    # Pyodide has no processes. There, a worker's end harms nobody else.
    if sys.platform == "emscripten":
        return work(*given)

    import psutil

    ended, swollen = Event(), Event()

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not ended.wait(LOOK_EVERY):
                if reader.memory_info().rss > MAX_MEMORY or reader.cpu_times().user > MAX_SECONDS:
                    swollen.set()
                    reader.kill()

    command = [sys.executable, "-P", "-m", __name__]
    with psutil.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as reader:
        Thread(target=watch, daemon=True).start()
        try:
            answer, _ = reader.communicate(pickle.dumps((work, given)))
        finally:
            ended.set()
    if reader.returncode:
        raise too_sparse() if swollen.is_set() else unreadable()
    outcome = pickle.loads(answer)
    if isinstance(outcome, Refusal):
        raise outcome
    return cast(Done, outcome)


if __name__ == "__main__":
    work, given = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*given)
    except Refusal as refusal:
        outcome = refusal
    sys.stdout.buffer.write(pickle.dumps(outcome))
