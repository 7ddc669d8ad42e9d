"""What rooms need of a store, and of a way to tell other server processes."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from parlour.classroom.classwork.passes import PassStore
from parlour.classroom.classwork.work import WorkStore
from parlour.classroom.room import Attempt, Room
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.views import Membership
from parlour.core.play.sitting import Sitting


class RoomChange(NamedTuple):
    room: Room
    # Games that begin with it.
    games: Sequence[Sitting] = ()
    # Of series that it brings to an end.
    scoreboards: Sequence[Scoreboard] = ()


class Notice(NamedTuple):
    """That a room, or one of its games, has reached a version. Notices may be lost."""

    code: str
    version: int
    game_id: str | None = None
    # How a racer is doing now, which spares whoever hears it a read of the room.
    attempt: Attempt | None = None


class RoomStore(Protocol):
    @property
    def work(self) -> WorkStore: ...

    @property
    def passes(self) -> PassStore: ...

    async def add(self, room: Room, now: float) -> Room | None:
        """With the pupils of its class, if it has one. None if the code is taken."""

    async def load(self, code: str) -> Room | None: ...

    async def change(self, code: str, edit: Callable[[Room], RoomChange], now: float) -> Room:
        """Edit the room under its lock, and store all of the outcome or none.

        A game's seat follows the member who sits in it, and the games of a room that has stopped
        playing are unsealed. Raises `Missing` if there is no such room.
        """

    async def scoreboards(self, code: str) -> list[Scoreboard]:
        """Of the earlier series, oldest first."""

    async def memberships(self, player: str) -> list[Membership]:
        """The rooms that the player or their passes are in, the latest to change first."""

    async def renew(self, code: str, numbers: Collection[int], until: float) -> None:
        """Extend these members' `here_until`."""

    async def count(self, host: str, class_code: str | None) -> tuple[int, int]:
        """That class's rooms, or else this player's; and everybody's."""

    async def delete(self, code: str) -> None:
        """Its games stay with their players, as games of no room and with no names."""

    async def going_with(self, player: str) -> list[Membership]:
        """The memberships that end if the player is deleted."""


class Notices(Protocol):
    def send(self, notice: Notice) -> None:
        """To the other processes, if there are any. It does not wait."""

    async def run(self, hear: Callable[[Notice], None], missed: Callable[[], None]) -> None:
        """Carry notices both ways until cancelled. `missed` is called after every gap."""
