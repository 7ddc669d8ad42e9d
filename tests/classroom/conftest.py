import pytest

from parlour.classroom import referee
from parlour.classroom.live import channels


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Pauses that are there for people's eyes."""
    monkeypatch.setattr(referee, "COMPUTER_PAUSE", 0)
    monkeypatch.setattr(channels, "TICK", 0.01)
    monkeypatch.setattr(channels, "IDLE_TICK", 0.05)
