"""Lets a crowd share one trip to the store."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Bunches(Generic[Item, Outcome]):
    """One trip for each key at a time. Whatever is asked meanwhile goes with the next.

    So nobody is given an outcome that was read before they asked.
    """

    def __init__(self, trip: Callable[[str, Sequence[Item]], Awaitable[Outcome]]) -> None:
        self._trip = trip
        self._next: dict[str, tuple[list[Item], asyncio.Task[Outcome]]] = {}
        self._under_way: dict[str, asyncio.Task[Outcome]] = {}

    async def ask(self, key: str, item: Item) -> Outcome:
        if key not in self._next:
            self._next[key] = [], asyncio.create_task(self._go(key))
        items, trip = self._next[key]
        items.append(item)
        return await asyncio.shield(trip)

    async def _go(self, key: str) -> Outcome:
        if key in self._under_way:
            await asyncio.wait([self._under_way[key]])
        items, self._under_way[key] = self._next.pop(key)
        try:
            return await self._trip(key, items)
        finally:
            del self._under_way[key]
