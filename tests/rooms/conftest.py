import pytest

from parlour.play.rooms import referee
from parlour.web import live_rooms


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Pauses that are there for people's eyes."""
    monkeypatch.setattr(referee, "COMPUTER_PAUSE", 0)
    monkeypatch.setattr(live_rooms, "TICK", 0.01)
    monkeypatch.setattr(live_rooms, "IDLE_TICK", 0.05)
