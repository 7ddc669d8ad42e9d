"""The second worker: slow work and the kernels, away from the player's moves."""

import pickle
from collections.abc import Callable
from functools import partial

from parlour import kernels
from parlour.browser.bridge import Bridge, Buffer
from parlour.browser.libraries import Libraries, Unfetched
from parlour.refusal import Refusal
from parlour.registry import GAMES


class BrowserKernel:
    def __init__(self, bridge: Bridge, name: str, size: int) -> None:
        self._run = bridge.start_kernel(kernels.wasm_of(name), kernels.BLOCK_ADDRESS, size)

    def run(self, entry: str, message: bytes) -> bytes:
        return self._run(entry, message).to_bytes()


def start(bridge: Bridge) -> Callable[[Buffer], bytes]:
    Libraries(bridge).install()
    kernels.use(partial(BrowserKernel, bridge))
    for game in GAMES.values():
        game.adviser()
    return do


def do(work: Buffer) -> bytes:
    """From a pickled function to the pickled pair of its result and its refusal."""
    try:
        return pickle.dumps((pickle.loads(work.to_bytes())(), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except Unfetched:
        return pickle.dumps((None, Unfetched.refusal))
