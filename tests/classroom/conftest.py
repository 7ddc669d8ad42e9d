import pytest

from parlour.classroom import referee
from parlour.classroom.live import channels
from tests.support.releases import for_a_release


@pytest.fixture(params=["sqlite", for_a_release("postgresql")])
def database_kind(request):
    """Every day, `test_processes.py` plays on PostgreSQL."""
    return request.param


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Pauses that are there for people's eyes."""
    monkeypatch.setattr(referee, "COMPUTER_PAUSE", 0)
    monkeypatch.setattr(channels, "TICK", 0.01)
    monkeypatch.setattr(channels, "IDLE_TICK", 0.05)
