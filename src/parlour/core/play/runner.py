"""What play needs of a host for slow work, so that no search holds up a move.

The work may be done in another process, so it and its result must survive pickling. Equal work
that is asked for at the same time may be done once.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

Done = TypeVar("Done")


class Runner(Protocol):
    async def run(self, work: Callable[[], Done], seconds: float) -> Done:
        """`seconds` is a rough guess, which lets short work pass long."""

    async def search(self, work: Callable[[float], Done], seconds: float) -> Done:
        """The work is told how long it may take: `seconds`, or less when many are waiting."""


class Inline:
    """Does the work at once, where nothing else is waiting."""

    async def run(self, work: Callable[[], Done], seconds: float) -> Done:
        return work()

    async def search(self, work: Callable[[float], Done], seconds: float) -> Done:
        return work(seconds)
