"""A pupil's game of one task of homework, or of one round of a race."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from parlour.game import Json, Move, Standing
from parlour.play.sitting import Sitting
from parlour.play.store import StoredGame
from parlour.server.rooms.room import Room


class Work(NamedTuple):
    # The member's.
    number: int
    # Counted from 1. In a race, the round.
    task: int
    game_id: str
    game: str
    score: int
    done: float
    hints: int
    moved_at: float
    ends_at: float | None
    summary: Json

    @property
    def standing(self) -> Standing:
        return Standing(self.score, self.done, summary=self.summary)

    def is_over(self, now: float) -> bool:
        return self.ends_at is not None and self.ends_at <= now


class WorkedGame(NamedTuple):
    number: int
    stored: StoredGame
    moves: Sequence[Move[Json]]


class WorkStore(Protocol):
    async def begin(self, room: Room, number: int, task: int, sitting: Sitting) -> None:
        """Store the member's game of that task, unless they have one already."""

    async def of_class(self, code: str, series: int) -> list[Work]: ...

    async def of_member(self, code: str, number: int) -> list[Work]:
        """Of every series, oldest first."""

    async def latest_games(self, code: str, series: int, most: int) -> list[WorkedGame]:
        """Only those that were played without hints."""
