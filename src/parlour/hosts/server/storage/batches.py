"""Group commit: whatever arrives while the disk is busy shares the next transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from parlour.refusal import Conflict, Malformed

Item = TypeVar("Item")
# Under a steady load, commits back to back would each carry an item or two, at a whole commit's
# cost in CPU. So a batch that follows another and is smaller than this waits so many seconds.
WORTH_A_COMMIT, GATHERING = 8, 0.008


class Batches(Generic[Item]):
    def __init__(self, commit: Callable[[Sequence[Item]], Awaitable[None]]) -> None:
        """`commit` writes all its items, or raises and writes none."""
        self._commit = commit
        self._waiting: list[tuple[Item, asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    def add(self, item: Item) -> Awaitable[bool]:
        """True once the item is committed; False if it was in conflict."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append((item, committed))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return committed

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
                if 0 < len(self._waiting) < WORTH_A_COMMIT:
                    await asyncio.sleep(GATHERING)
        finally:
            self._draining = None

    async def _settle(self, batch: list[tuple[Item, asyncio.Future[bool]]]) -> None:
        outcome: bool | Exception = True
        try:
            await self._commit([item for item, _ in batch])
        except (Conflict, Malformed) as refusal:
            if len(batch) > 1:
                # Halve the batch until the guilty stand alone.
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
                return
            outcome = False if isinstance(refusal, Conflict) else refusal
        except Exception as error:
            outcome = error
        for _, committed in batch:
            if committed.cancelled():
                continue
            if isinstance(outcome, Exception):
                committed.set_exception(outcome)
            else:
                committed.set_result(outcome)
