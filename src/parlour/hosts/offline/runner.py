"""Keeps slow work from holding up a move, with as little memory as the browser allows.

A search stays in this Python, which is suspended while a kernel runs in a small worker. Long work
in Python goes to a second Python, and so do searches in a browser that cannot suspend.
"""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from parlour import kernels
from parlour.core.play.runner import Done
from parlour.core.text import t
from parlour.hosts.offline.bridge import Bridge
from parlour.hosts.offline.kernels import OfflineKernel
from parlour.refusal import Unavailable

# Work this short, such as dealing a board, should not wait for a search or a second Python.
SHORT = 0.1
FAILED = t("That could not be worked out just now. Please try again.")


class NeedsKernel(BaseException):
    """Stops short work that turns out to be a search."""


class OfflineRunner:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._searching = asyncio.Lock()
        self._in_short_work = False
        kernels.use(partial(OfflineKernel, self._ask_kernel))

    async def run(self, work: Callable[[], Done], seconds: float) -> Done:
        # Pickled first, as even a part of the work uses up its chance.
        pickled = pickle.dumps(work)
        if seconds > SHORT:
            return cast(Done, await self._hand_over(pickled, seconds))
        with suppress(NeedsKernel):
            return self._without_kernel(work)
        afresh: Callable[[], Done] = pickle.loads(pickled)
        return await self._search(afresh, seconds)

    async def search(self, work: Callable[[float], Done], seconds: float) -> Done:
        return await self._search(partial(work, seconds), seconds)

    async def _search(self, work: Callable[[], Done], seconds: float) -> Done:
        if not self._bridge.wait_for:
            return cast(Done, await self._hand_over(pickle.dumps(work), seconds))
        async with self._searching:
            return work()

    def _without_kernel(self, work: Callable[[], Done]) -> Done:
        self._in_short_work = True
        try:
            return work()
        finally:
            self._in_short_work = False

    def _ask_kernel(self, function: str, *given: object) -> object:
        if self._in_short_work or not self._bridge.wait_for:
            raise NeedsKernel
        try:
            return self._bridge.wait_for(self._bridge.ask_kernel_apart(function, *given))
        except Exception as error:
            raise Unavailable(FAILED) from error

    async def _hand_over(self, work: bytes, seconds: float) -> object:
        outcome = (await self._bridge.hand_over(work, seconds)).to_bytes()
        if not outcome:
            raise Unavailable(FAILED)
        result, refusal = pickle.loads(outcome)
        if refusal:
            raise refusal
        return result
