"""Every operation of one device, whatever carries it. It needs only the standard library.

A host makes an `App` with its own stores, clock and runner. It then calls the operations as typed
functions, as the server's routes do, or by name through `call`, as the browser's worker does.
"""

from parlour.core.app import games, me, profiles
from parlour.core.app.context import App, Caller, Player, Stores
from parlour.core.operation import OPERATIONS, call
from parlour.network import operations as network
from parlour.network.assignment import operations as assignment

__all__ = [
    "OPERATIONS",
    "App",
    "Caller",
    "Player",
    "Stores",
    "assignment",
    "call",
    "games",
    "me",
    "network",
    "profiles",
]
