"""Sends slow work to the second worker."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn, cast

from parlour import kernels
from parlour.browser.bridge import Bridge
from parlour.play.runner import Done
from parlour.refusal import Unavailable
from parlour.text import t

# Work this short, such as dealing a board, should not wait for a search or a second Python.
SHORT = 0.1


class NeedsKernel(BaseException):
    """Stops short work that turns out to need a kernel, as those run in the second worker only."""


class BrowserRunner:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        kernels.use(_no_kernel)

    async def run(self, work: Callable[[], Done], seconds: float) -> Done:
        # Pickled first, as even a part of the work uses up its chance.
        pickled = pickle.dumps(work)
        if seconds <= SHORT:
            with suppress(NeedsKernel):
                return work()
        return cast(Done, await self._hand_over(pickled, seconds))

    async def search(self, work: Callable[[float], Done], seconds: float) -> Done:
        return cast(Done, await self._hand_over(pickle.dumps(partial(work, seconds)), seconds))

    async def _hand_over(self, work: bytes, seconds: float) -> object:
        outcome = (await self._bridge.hand_over(work, seconds)).to_bytes()
        if not outcome:
            raise Unavailable(t("That could not be worked out just now. Please try again."))
        result, refusal = pickle.loads(outcome)
        if refusal:
            raise refusal
        return result


def _no_kernel(name: str, size: int) -> NoReturn:
    raise NeedsKernel
