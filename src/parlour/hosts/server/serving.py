"""What a feature may add that only a server can do, such as a socket or tables of its own."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Protocol, cast

from starlette.routing import BaseRoute

from parlour.core.app import operations_of
from parlour.core.feature import Feature
from parlour.core.operation import Operation, operations_in
from parlour.hosts.server import devices, operations
from parlour.hosts.server.services import Services


class Serving(Protocol):
    """The module that `Feature.serving` names."""

    OPERATIONS: Sequence[ModuleType]

    def serve(self, services: Services) -> Sequence[BaseRoute]:
        """Adds its parts and chores to the services, and gives its further routes."""


def servings(features: Iterable[Feature]) -> list[Serving]:
    return [cast(Serving, import_module(each.serving)) for each in features if each.serving]


def served_operations(features: Sequence[Feature]) -> dict[str, Operation]:
    own = [module for serving in servings(features) for module in serving.OPERATIONS]
    return operations_of(features) | operations_in(operations, devices, *own)
