"""What classes need of a store."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.classroom.room import Kind, RoomStatus
from parlour.core.game import Json


class SetRoom(NamedTuple):
    """A race or homework of a class, without its members."""

    code: str
    kind: Kind
    game: str
    options: Json
    status: RoomStatus
    title: str
    made_at: float
    changed_at: float
    due_at: float | None
    due_offset: int


class ClassStore(Protocol):
    async def add(self, group: SchoolClass, holder: str) -> bool:
        """The holder gets a pass to its teacher. False if the code is taken."""

    async def load(self, code: str) -> SchoolClass | None: ...

    async def change(
        self, code: str, edit: Callable[[SchoolClass], SchoolClass], now: float
    ) -> tuple[SchoolClass, dict[str, int]]:
        """Under the class's lock, and whole or not at all. Its players and rooms follow.

        A pupil whose card is new loses all devices. One whose card has passed to another is joined
        to them, and any other who has gone is deleted. Gives the changed rooms' new versions too.
        """

    async def renew_teacher_key(self, code: str, key: str, holder: str) -> None:
        """Nobody but this holder teaches the class any longer."""

    async def mark_used(self, code: str, now: float) -> None: ...

    async def of_player(self, player: str) -> list[SchoolClass]:
        """Those that they teach, or are a pupil of."""

    async def going_with(self, player: str) -> list[SchoolClass]:
        """Those that only they teach."""

    async def rooms(self, code: str) -> list[SetRoom]:
        """In the order in which they were set."""

    async def work(self, code: str, number: int | None = None) -> dict[str, list[Work]]:
        """By homework, with first goes first: of the class, or of one pupil."""

    async def games(self, code: str, number: int) -> dict[str, Sequence[WorkedGame]]:
        """By homework: those that the pupil played without help."""
