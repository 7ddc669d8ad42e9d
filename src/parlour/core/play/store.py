"""What play needs of a store and a clock.

A write has been committed by the time it returns. A store that cannot be reached raises
`Unavailable`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from parlour.core.game import Json, Move, PlayerLevel, Standing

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
    # Of a daily puzzle: whose it is, if it is one of `Game.other_dailies`.
    day_level: PlayerLevel | None = None
    # It was played as an earlier day's, so it counts for no streak and no leaderboard.
    late: bool = False


def as_stored(setup: Json) -> str:
    """Equal for equal set-ups, whether they have been through a store or not."""
    return json.dumps(setup, sort_keys=True)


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


class Copy(NamedTuple):
    """A game with all its moves."""

    stored: StoredGame
    moves: Sequence[Move[Json]]
    # Only of one that is yet to be stored.
    outlook: Outlook | None = None


class Merged(NamedTuple):
    """The copy of a game that stands, and those that give way to it."""

    stored: StoredGame
    # None if it is stored already.
    new: Copy | None
    replaces: Sequence[StoredGame]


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
    # So it may be another site's puzzle.
    imported: bool
    day_level: PlayerLevel | None
    late: bool


class Profile(NamedTuple):
    """A device's key to a player."""

    # Counted on that device, so that no page is shown a player's id.
    id: int
    picture: int
    player: str
    nickname: str | None = None
    since: float = 0
    # Somebody else keeps this player and hands out their keys, as a teacher does.
    managed: bool = False

    @property
    def tag(self) -> str:
        """Tells it from all others that its device has had. An `id` can be used again."""
        return f"{self.id}-{round(1000 * self.since)}"


class Device(NamedTuple):
    # The hash of its token.
    id: str
    # Such as "iPad", where that is known.
    kind: str
    seen_at: float


class Offer(NamedTuple):
    """A player, as a device is shown them before it signs in."""

    player: str
    picture: int
    nickname: str | None
    managed: bool


class Paper(NamedTuple):
    """See `papers.py`."""

    # JSON.
    text: str
    # When it was written.
    at: float


class GameStore(Protocol):
    async def add(self, games: Sequence[tuple[StoredGame, Outlook]]) -> bool:
        """Add all or none. False if an id is taken, or the player has that daily already."""

    async def merge(self, changes: Sequence[Merged]) -> bool:
        """All or none. False if an id is taken, or a game to be replaced has changed.

        A place on a leaderboard passes to the copy that stands, unless that has had a hint.
        """

    async def listed(self, player: str) -> list[tuple[str, float]]:
        """The id and start of each game that `RecordStore.history` has, in its order."""

    async def copies(self, ids: Sequence[str]) -> list[Copy]:
        """In that order, without those that have gone."""

    async def revision(self, game_id: str) -> int | None: ...

    async def load(
        self, game_id: str, from_turn: int
    ) -> tuple[StoredGame, list[Move[Json]]] | None: ...

    async def append(self, judged: Judged) -> bool:
        """False, with nothing written, if the game has changed since it was read."""

    async def add_records(self, stored: StoredGame, reached: Sequence[Record]) -> None:
        """Those that the game lacks, for no leaderboard. Nothing, if it has changed or gone."""

    async def mark_hinted(self, game_id: str, turn: int) -> None:
        """Counts a hint, and withdraws the game's best results."""

    async def mark_helped(self, game_id: str, turn: int) -> None:
        """Help was had in another game. This one keeps what it has earned so far."""

    async def set_aside(self, game_id: str, record: str) -> None:
        """Make a daily puzzle an ordinary game, and withdraw its record of that name."""

    async def count_open(self, player: str, since: float, now: float) -> int:
        """Of the games that were begun here."""


class PlayerStore(Protocol):
    async def name(self, player: str) -> str | None: ...

    async def passes(self, player: str) -> list[str]:
        """The players whom this one may act as, such as their own self in a homework.

        Those players' games count as this one's too, but not the other way round. So whoever else
        holds a pass reaches nothing more.
        """

    async def holders(self, player: str) -> list[str]:
        """Those who hold a pass to this one."""

    async def is_blank(self, player: str) -> bool:
        """Whether they have no game, and nothing else that could be lost."""

    async def delete(self, player: str) -> None:
        """With all that is theirs. A device with other profiles goes over to the first."""

    async def profiles(self, device: str) -> list[Profile]:
        """In the order of their ids."""

    async def add_profile(self, device: str, profile: Profile) -> None:
        """With its player if they are new. Nothing, if the device has that id or player."""

    async def edit_profile(self, device: str, profile: Profile) -> None:
        """Its picture, and its player's nickname."""

    async def switch(self, device: str, player: str) -> None:
        """From now on the device plays as this player."""

    async def papers(self, player: str, start: str) -> dict[str, Paper]:
        """Those whose names start so."""

    async def keep_papers(self, player: str, kept: Mapping[str, Paper | None], most: int) -> bool:
        """All or none. None deletes one. False if the player would have more than `most`."""


class DeviceStore(PlayerStore, Protocol):
    """For a host with many players, each on one device or several."""

    async def add(self, player: str, device: Device) -> None: ...

    async def find(self, device: str) -> tuple[Profile, float] | None:
        """The key with which it plays, and when it was last seen."""

    async def mark_seen(self, device: Device) -> None:
        """With all its players."""

    async def rename(self, player: str, name: str | None) -> None: ...

    async def offer(self, profile: Profile, key_hash: str, expires_at: float) -> None:
        """Replaces the player's earlier offer."""

    async def offered(self, key_hash: str, now: float, *, use_up: bool) -> Offer | None: ...

    async def join(self, player: str, into: str) -> None:
        """All that was the one's becomes the other's, with any game that both had twice."""

    async def devices(self, player: str) -> list[Device]:
        """The latest to come first."""

    async def sign_out(self, device: str, player: str) -> bool:
        """False, with nothing changed, if the player would be left with no way in."""


class RecordStore(Protocol):
    """A player's records, help and history include those of their passes."""

    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        """The highest value under each name."""

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        """The highest value under that name in the player's other games."""

    async def note_help(self, player: str, had: Mapping[str, float], forget_before: float) -> None:
        """The later time stands. It also forgets the player's help from before `forget_before`."""

    async def help_had(self, player: str) -> dict[str, float]:
        """When, by puzzle. A pass has had the help of those who hold it."""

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
        """Oldest first. A merge can leave several of one day."""


class Stores(NamedTuple):
    games: GameStore
    players: PlayerStore
    records: RecordStore
