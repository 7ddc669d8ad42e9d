"""Every operation of one device, whatever carries it. It needs only the standard library.

A host makes an `App` with its own stores, clock and runner. It then calls the operations as typed
functions, as the server's routes do, or by name through `call`, as the browser's worker does.
"""

from parlour.app import assignment, games, me, network, profiles
from parlour.app.context import App, Caller, Player, Stores
from parlour.app.operations import OPERATIONS, call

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
