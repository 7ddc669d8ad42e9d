"""What play needs of a store and a clock.

A write has been committed by the time it returns. A store that cannot be reached raises
`Unavailable`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from parlour.core.game import Json, Move, Standing

Clock = Callable[[], float]


class Seat(NamedTuple):
    player: str | None
    name: str | None = None
    # The strength of the computer that sits here.
    computer: str | None = None


class StoredGame(NamedTuple):
    """A game but for its moves."""

    id: str
    game: str
    version: int
    setup: Json
    seats: tuple[Seat, ...]
    started_at: float
    # Rises with every change, so that a write made from an old reading fails.
    revision: int = 0
    hinted: bool = False
    # The date of a daily puzzle.
    day: str | None = None
    room: str | None = None
    sealed: bool = False
    # From a player's file, which anybody could have written.
    imported: bool = False
    hints: int = 0
    # Of a hinted game: how many of its moves were made before the first help.
    unaided_turns: int = 0


class Record(NamedTuple):
    seat: int
    name: str
    value: int
    # A best result, as against progress, which hints leave alone.
    best: bool
    # Whether it may enter a leaderboard.
    ranked: bool = True


class Outlook(NamedTuple):
    """What follows from a game's moves, stored so that lists need replay nothing."""

    ends_at: float | None
    standings: Sequence[Standing]
    # How many each seat has made itself.
    moves: Sequence[int]
    # Only the records that are new or changed.
    records: Sequence[Record]


class Judged(NamedTuple):
    """A move, and the reading of the game that it was judged on."""

    stored: StoredGame
    turn: int
    move: Move[Json]
    outlook: Outlook


class Whole(NamedTuple):
    """A game with all its moves."""

    stored: StoredGame
    moves: Sequence[Move[Json]]
    outlook: Outlook


class Played(NamedTuple):
    """A line of a player's history."""

    id: str
    game: str
    started_at: float
    ends_at: float | None
    day: str | None
    room: str | None
    hinted: bool
    seats: int
    score: int
    summary: Json

    def is_over(self, now: float) -> bool:
        return self.ends_at is not None and self.ends_at <= now


class DailyGo(NamedTuple):
    """A player's game of a daily puzzle."""

    id: str
    day: str
    ends_at: float | None
    moves: int


class Profile(NamedTuple):
    """One of the players who share a device."""

    # Counted on that device, so that no page is shown a player's id.
    id: int
    picture: int
    player: str


class GameStore(Protocol):
    async def add(self, games: Sequence[tuple[StoredGame, Outlook]]) -> bool:
        """Add all or none. False if an id is taken, or the player has that daily already."""

    async def put(self, whole: Whole, replaces: str | None) -> None:
        """Add a game that was played elsewhere, and delete the one that it replaces, or neither."""

    async def revision(self, game_id: str) -> int | None: ...

    async def load(
        self, game_id: str, from_turn: int
    ) -> tuple[StoredGame, list[Move[Json]]] | None: ...

    async def append(self, judged: Judged) -> bool:
        """False, with nothing written, if the game has changed since it was read."""

    async def mark_hinted(self, game_id: str, turn: int) -> None:
        """Counts a hint, and withdraws the game's best results."""

    async def mark_helped(self, game_id: str, turn: int) -> None:
        """Help was had in another game. This one keeps what it has earned so far."""

    async def set_aside(self, game_id: str, record: str) -> None:
        """Make a daily puzzle an ordinary game, and withdraw its record of that name."""

    async def mark_seen(self, player: str, now: float) -> None:
        """Keeps the player from being swept away. The time is kept to within a day."""

    async def count_open(self, player: str, since: float, now: float) -> int: ...


class PlayerStore(Protocol):
    async def name(self, player: str) -> str | None: ...

    async def delete(self, player: str) -> None:
        """With their games and records. A device with other profiles goes over to the first."""

    async def profiles(self, device: str) -> list[Profile]:
        """In the order of their ids. There are none until the device's player makes one."""

    async def put_profile(self, device: str, profile: Profile, now: float) -> None:
        """Add it, with its player if they are new; or, if its id is taken, change the picture."""

    async def switch(self, device: str, player: str) -> None:
        """From now on the device plays as this player."""


class DeviceStore(PlayerStore, Protocol):
    """For a host with many players, each on one device or several."""

    async def add(self, player: str, token_hash: str, now: float) -> None: ...

    async def find(self, token_hash: str) -> str | None: ...

    async def rename(self, player: str, name: str | None) -> None: ...

    async def offer_transfer(self, player: str, code_hash: str, expires_at: float) -> None:
        """Replaces the player's earlier offer."""

    async def take_transfer(self, code_hash: str, taker: str, now: float) -> bool:
        """Use the code up, and merge the taker into the player who offered it."""


class RecordStore(Protocol):
    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        """The highest value under each name."""

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        """The highest value under that name in the player's other games."""

    async def note_help(self, player: str, puzzle: str, now: float, forget_before: float) -> None:
        """Also forgets the player's help from before that time."""

    async def helped_at(self, player: str, puzzle: str) -> float | None: ...

    async def history(
        self,
        player: str,
        limit: int | None = None,
        before: float | None = None,
        game: str | None = None,
    ) -> list[Played]:
        """Newest first."""

    async def leaders(self, name: str, limit: int) -> list[tuple[str, str, int]]:
        """Player, chosen name and value: each named player's best, highest first."""

    async def dailies(self, player: str, game: str) -> list[DailyGo]:
        """Oldest first. Joining two players can leave several of one day."""
