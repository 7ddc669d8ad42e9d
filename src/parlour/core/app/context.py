"""What a host gives the application: its stores, clock and runner, and who is calling."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

from parlour.core.allowances import Allowance
from parlour.core.feature import Feature, games_of
from parlour.core.play import levels
from parlour.core.play.coaching import Coaching
from parlour.core.play.daily import Daily, DailySeed
from parlour.core.play.games import Games
from parlour.core.play.merging import Merging
from parlour.core.play.papers import Keeper, Papers
from parlour.core.play.profiles import Profiles
from parlour.core.play.records import Records
from parlour.core.play.runner import Runner
from parlour.core.play.starts import Starts
from parlour.core.play.store import Clock, Stores
from parlour.core.text import Phrase

Part = TypeVar("Part")


class App:
    def __init__(
        self,
        features: Sequence[Feature],
        stores: Stores,
        clock: Clock,
        daily_seed: DailySeed,
        runner: Runner,
        *,
        limited: bool = True,
    ) -> None:
        self.features = features
        self.subjects = {each.name: each.subject for each in features if each.game}
        self.runner = runner
        self.players = stores.players
        self.stored_games = stores.games
        self.profiles = Profiles(stores.players, clock)
        self.papers = Papers(stores.players, clock)
        self.papers.keepers[levels.PAPER] = Keeper(levels.admit)
        self.games = Games(games_of(features), stores, clock, runner)
        self.starts = Starts(self.games, stores.games, limited=limited)
        self.records = Records(self.games, stores.records)
        self.daily = Daily(self.games, stores.records, daily_seed)
        self.merging = Merging(self.games, self.daily, stores)
        self.coaching = Coaching(self.games)
        # Each says what of a feature's own would go if that player were deleted.
        self.belongings: list[Callable[[str], Awaitable[list[Phrase]]]] = []
        self._parts: dict[type, Any] = {}
        for feature in features:
            feature.install(self)

    def add_parts(self, *parts: object) -> None:
        """What a feature or a host adds. Its operations find each by its class."""
        self._parts |= {type(part): part for part in parts}

    def part(self, kind: type[Part]) -> Part:
        found: Part = self._parts[kind]
        return found


class Caller(Protocol):
    @property
    def language(self) -> str: ...

    async def known(self) -> str | None:
        """The player, or None for a visitor who has only looked."""

    async def player(self) -> str:
        """The player, made now if need be."""

    async def device(self) -> str:
        """What the stores call this device. Ask once its player is known."""

    async def leave(self) -> None:
        """Their player has gone, so the device may stand for nobody now."""


class Visitor(Caller, Protocol):
    """A caller who has come to a server."""

    @property
    def shared_url(self) -> str:
        """The site's root as other devices should be given it, with no slash at the end."""

    def guessing(self, allowance: Allowance) -> AbstractContextManager[None]:
        """Only a guess that ends in `Missing` costs. With nothing left to spend, none is tried."""

    def in_address(self, name: str) -> str: ...

    def remembered(self, name: str) -> str: ...

    def remember(self, name: str, value: str) -> None:
        """On their device."""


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

    async def leave(self) -> None:
        pass
