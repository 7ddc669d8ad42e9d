import asyncio
from contextlib import closing

import pytest

from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from tests.core.app.households import Site
from tests.core.links.players import NOON
from tests.support.servers import Clock


@pytest.fixture
def site(data):
    clock = Clock()
    clock.stop_at(NOON.timestamp())
    with closing(open_database(Settings(data=data))) as database, asyncio.Runner() as runner:
        yield Site(database, clock, runner)
