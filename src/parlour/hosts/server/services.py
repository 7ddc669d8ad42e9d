"""The application, and what only a server adds to it."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field

from parlour.app import App
from parlour.play.games import Games
from parlour.play.players import Players
from parlour.play.records import Records
from parlour.server.pool import Pool
from parlour.server.rooms.service import Rooms


@dataclass(frozen=True)
class Services:
    app: App
    players: Players
    rooms: Rooms
    pool: Pool
    # Raises `Unavailable` if the store is not well.
    check_store: Callable[[], Awaitable[None]]
    # Run in the background from the start, and cancelled when the server stops.
    chores: list[Callable[[], Coroutine[None, None, None]]] = field(default_factory=list)

    @property
    def games(self) -> Games:
        return self.app.games

    @property
    def records(self) -> Records:
        return self.app.records
