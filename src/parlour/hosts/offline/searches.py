"""The second Python, which does slow work away from the player's moves."""

import pickle
from collections.abc import Callable
from functools import partial

from parlour import kernels
from parlour.hosts.offline.bridge import Bridge, Buffer
from parlour.hosts.offline.kernels import OfflineKernel
from parlour.hosts.offline.libraries import Libraries, Unfetched
from parlour.refusal import Refusal


def start(bridge: Bridge) -> Callable[[Buffer], bytes]:
    Libraries(bridge).install()
    kernels.use(partial(OfflineKernel, bridge.ask_kernel))
    return do


def do(work: Buffer) -> bytes:
    """From a pickled function to the pickled pair of its result and its refusal."""
    try:
        return pickle.dumps((pickle.loads(work.to_bytes())(), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except Unfetched:
        return pickle.dumps((None, Unfetched.refusal))
