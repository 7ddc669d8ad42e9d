"""Every operation of one device that belongs to no feature, whatever carries it.

A host makes an `App` with the features, and with its own stores, clock and runner. It then performs
the operations that `operations_of` gives.
"""

from collections.abc import Iterable

from parlour.core.app import files, games, links, me, profiles, shelves
from parlour.core.app.context import App, Caller, Player, Visitor
from parlour.core.feature import Feature
from parlour.core.operation import Operation, operations_in
from parlour.core.play.store import Stores

__all__ = ["App", "Caller", "Player", "Stores", "Visitor", "operations_of"]


def operations_of(features: Iterable[Feature]) -> dict[str, Operation]:
    """Those that both hosts have."""
    own = (module for feature in features for module in feature.operations)
    return operations_in(games, me, shelves, profiles, files, links, *own)
