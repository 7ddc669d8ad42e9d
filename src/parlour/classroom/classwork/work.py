"""A pupil's games of a task of homework, or of one round of a race."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from parlour.classroom.room import Room
from parlour.core.game import Json, Move, Standing
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import StoredGame


class Slot(NamedTuple):
    """Where a game stands in a room's work."""

    # The member's.
    number: int
    # Counted from 1. In a race, the round.
    task: int
    # From 1. In homework, a task that has ended unsolved can be dealt again.
    go: int


class Work(NamedTuple):
    number: int
    task: int
    game_id: str
    game: str
    score: int
    done: float
    # The pupil has made a move, or given up. What the host or the referee does is not theirs.
    has_acted: bool
    hints: int
    # Also true with no hints, where help was had in another go.
    hinted: bool
    moved_at: float
    ends_at: float | None
    summary: Json

    @classmethod
    def of(cls, sitting: Sitting, number: int, task: int) -> "Work":
        game, stored = sitting.game, sitting.stored
        [standing] = game.standings(sitting.state)
        return cls(
            *(number, task, stored.id, stored.game, standing.score, standing.done),
            has_acted=any(not move.by_referee for move in sitting.moves),
            hints=stored.hints,
            hinted=stored.hinted,
            moved_at=sitting.moved_at,
            ends_at=game.ends_at(sitting.state),
            summary=standing.summary,
        )

    @property
    def standing(self) -> Standing:
        return Standing(self.score, self.done, summary=self.summary)

    @property
    def is_begun(self) -> bool:
        """A game that was only dealt or looked at is not."""
        return bool(self.has_acted or self.hints)

    def is_over(self, now: float) -> bool:
        return self.ends_at is not None and self.ends_at <= now


def goes_by_task(work: Iterable[Work]) -> dict[tuple[int, int], list[Work]]:
    """By member and task; the list is empty for a task that was never begun."""
    goes = defaultdict(list)
    for each in work:
        goes[each.number, each.task].append(each)
    return goes


class SetWork(NamedTuple):
    """One homework of a class. A pupil has the same number in all of them."""

    code: str
    due_at: float
    # Each game's name, and its options.
    tasks: Sequence[tuple[str, Json]]
    work: Sequence[Work]


class WorkedGame(NamedTuple):
    number: int
    task: int
    stored: StoredGame
    moves: Sequence[Move[Json]]


class PupilsWork(Protocol):
    """What doing homework needs of a store."""

    async def begin(self, room: Room, slot: Slot, sitting: Sitting) -> None:
        """Store the game, unless the slot is taken."""

    async def of_member(self, code: str, number: int) -> list[Work]:
        """Of every series, oldest first."""


class ClassWork(Protocol):
    """What looking into it needs."""

    async def of_class(self, code: str, series: int) -> list[Work]:
        """First goes first."""

    async def of_member(self, code: str, number: int) -> list[Work]:
        """Of every series, oldest first."""

    async def latest_games(self, code: str, series: int, most: int) -> list[WorkedGame]:
        """Only those that were played without hints."""


class WorkStore(PupilsWork, ClassWork, Protocol):
    pass
