"""What a host gives the application: its stores, clock and runner, and who is calling."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from parlour.core.game import AnyGame
from parlour.core.play.coaching import Coaching
from parlour.core.play.daily import Daily, DailySeed
from parlour.core.play.games import Games
from parlour.core.play.loading import Loading
from parlour.core.play.records import Records
from parlour.core.play.runner import Runner
from parlour.core.play.starts import Starts
from parlour.core.play.store import Clock, GameStore, PlayerStore, RecordStore
from parlour.registry import GAMES


class Stores(NamedTuple):
    games: GameStore
    players: PlayerStore
    records: RecordStore


class App:
    def __init__(
        self,
        stores: Stores,
        clock: Clock,
        daily_seed: DailySeed,
        runner: Runner,
        registry: Mapping[str, AnyGame] = GAMES,
        *,
        limited: bool = True,
    ) -> None:
        self.runner = runner
        self.players = stores.players
        self.games = Games(registry, stores.games, stores.records, clock, runner)
        self.starts = Starts(self.games, stores.games, limited=limited)
        self.records = Records(self.games, stores.records)
        self.daily = Daily(self.games, stores.records, daily_seed)
        self.loading = Loading(self.games, self.daily, stores.games, stores.records)
        self.coaching = Coaching(self.games)


class Caller(Protocol):
    @property
    def language(self) -> str: ...

    async def known(self) -> str | None:
        """The player, or None for a visitor who has only looked."""

    async def player(self) -> str:
        """The player, made now if need be."""

    async def device(self) -> str:
        """What the stores call this device. Ask once its player is known."""


class Player(NamedTuple):
    """A caller whom the host knows already."""

    id: str
    language: str = "en"
    # The device.
    at: str = ""

    async def known(self) -> str:
        return self.id

    async def player(self) -> str:
        return self.id

    async def device(self) -> str:
        return self.at
