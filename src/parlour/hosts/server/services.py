"""The application, and what only a server adds to it."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field

from parlour.classroom.service import Rooms
from parlour.core.app import App
from parlour.core.play.games import Games
from parlour.core.play.players import Players
from parlour.core.play.records import Records
from parlour.hosts.server.pool import Pool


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
