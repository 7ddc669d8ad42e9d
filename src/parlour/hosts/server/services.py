"""The application, and what only a server adds to it."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

from parlour.core.app import App
from parlour.core.play.games import Games
from parlour.core.play.players import Players
from parlour.hosts.server.pool import Pool
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.sweep import Sweep


@dataclass(frozen=True)
class Services:
    app: App
    players: Players
    database: Database
    pool: Pool
    sweep: Sweep
    # False where the owner has switched the limits off.
    limited: bool = True
    # Run in the background from the start, and cancelled when the server stops.
    chores: list[Callable[[], Coroutine[None, None, None]]] = field(default_factory=list)

    @property
    def games(self) -> Games:
        return self.app.games
