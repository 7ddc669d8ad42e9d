"""What Connect the Fields takes, stores and shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict

from parlour.fields.levels import LEVELS, SEEDS
from parlour.fields.run import Ending
from parlour.game import View
from parlour.text import Phrase


@dataclass(frozen=True)
class FieldsOptions:
    level: Annotated[int, LEVELS] = 1
    seed: Annotated[int, SEEDS] | None = None
    # A surprise board of any seed.
    surprise: bool = False
    practice: bool = False


class StoredDeal(TypedDict):
    level: int
    name: str
    board: list[str]
    seconds: int
    # Each path as its cells with spaces between.
    solution: list[str]


class FieldsSetup(TypedDict):
    """A run's `Terms`, and its first board."""

    seed: int | None
    last_level: int
    practice: bool
    contest: bool
    pace: float | None
    deal: StoredDeal


class FieldsAction(TypedDict, total=False):
    path: list[str]
    next: Literal[True]
    undo: Literal[True]
    retry: Literal[True]
    give_up: Literal[True]


class Bonus(TypedDict):
    clear: int
    speed: int


class FieldsView(View):
    ending: Ending | Literal["won"] | None
    level: int
    last: bool
    name: Phrase
    board: list[str]
    start: list[str]
    paths: Sequence[Sequence[str]]
    left: int
    stars: int
    fouls: int
    # Null without a clock.
    seconds: float | None
    seconds_left: float | None
    practice: bool
    can_undo: bool
    surprise: bool
    seed: int | None
    # After a clear.
    bonus: NotRequired[Bonus]
    # Once the board has ended.
    solution: NotRequired[list[list[str]]]


class FieldsSummary(TypedDict):
    level: int
    surprise: bool
    practice: bool
    stars: int
    paths: int
    longest: int
    fouls: int
    cleared: int


class FieldsStatistics(TypedDict):
    paths: int
    fouls: int
    cleared: int
    longest: int
