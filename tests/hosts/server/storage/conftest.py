import pytest

from parlour.hosts.server.wiring import build_services
from tests.support.servers import Clock


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def clock():
    clock = Clock()
    clock.stop_at(1_800_000_000.123456)
    return clock


@pytest.fixture
def services(database, clock):
    return build_services(database, clock)
