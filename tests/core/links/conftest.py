import asyncio

import pytest

from tests.core.app.households import Site
from tests.core.links.players import NOON
from tests.support.servers import Clock


@pytest.fixture
def site(sqlite):
    clock = Clock()
    clock.stop_at(NOON.timestamp())
    with asyncio.Runner() as runner:
        yield Site(sqlite, clock, runner)
