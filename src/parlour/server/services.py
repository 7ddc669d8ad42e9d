"""Everything that play offers, gathered for the web layer."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field

from parlour.play.advice import Advice
from parlour.play.daily import Daily
from parlour.play.games import Games
from parlour.play.players import Players
from parlour.play.records import Records
from parlour.server.rooms.service import Rooms


@dataclass(frozen=True)
class Services:
    games: Games
    players: Players
    records: Records
    daily: Daily
    advice: Advice
    rooms: Rooms
    # Raises `Unavailable` if the store is not well.
    check_store: Callable[[], Awaitable[None]]
    # Run in the background from the start, and cancelled when the server stops.
    chores: list[Callable[[], Coroutine[None, None, None]]] = field(default_factory=list)
