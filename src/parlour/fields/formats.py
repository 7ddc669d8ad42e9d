"""What Connect the Fields takes, stores and shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict

from parlour.core.game import View
from parlour.core.text import Phrase
from parlour.fields.challenges import Challenge
from parlour.fields.levels import LEVELS, SEEDS
from parlour.fields.puzzles import NUMBERS, STEPS, ChapterExample, FieldsChapter
from parlour.fields.run import Ending, Source


@dataclass(frozen=True)
class FieldsOptions:
    level: Annotated[int, LEVELS] = 1
    seed: Annotated[int, SEEDS] | None = None
    # A surprise board of any seed. Beside a `seed`, an unfinished one of another will do.
    surprise: bool = False
    practice: bool = False
    # In place of a level: a puzzle of the ladder, one that suits the player, or these lines.
    puzzle: Annotated[int, NUMBERS] | None = None
    endless: bool = False
    board: list[str] | None = None


class StoredDeal(TypedDict):
    # Null for a puzzle, or a board of one's own.
    level: Annotated[int, LEVELS] | None
    name: str
    board: list[str]
    seconds: int
    # Each path as its cells with spaces between.
    solution: list[str]


class FieldsSetup(TypedDict):
    """A run's `Terms`, and its first board."""

    seed: int | None
    last_level: int | None
    practice: bool
    contest: bool
    pace: float | None
    deal: StoredDeal
    puzzle: NotRequired[Annotated[int, NUMBERS]]
    endless: NotRequired[bool]
    retried_step: NotRequired[Annotated[int, range(STEPS)]]
    # The token of the link that it answers.
    link: NotRequired[str]
    # The player's `Rating`, which each game hands on to the next.
    rating: NotRequired[tuple[float, int]]


class FieldsAction(TypedDict, total=False):
    path: list[str]
    next: Literal[True]
    undo: Literal[True]
    retry: Literal[True]
    give_up: Literal[True]
    pause: Literal[True]
    resume: Literal[True]


class Bonus(TypedDict):
    clear: int
    speed: int


class Rung(TypedDict):
    puzzle: int
    # Null after the last.
    next: int | None
    chapter: FieldsChapter
    example: ChapterExample


class FieldsView(View):
    ending: Ending | Literal["won"] | None
    source: Source
    level: int | None
    # The level's stage, from 1.
    region: int | None
    last: bool
    # Whether a new game may start on the next board of the Journey, or the next surprise.
    opens_next: bool
    name: Phrase
    # These four are empty during a pause.
    board: list[str]
    start: list[str]
    paths: Sequence[Sequence[str]]
    stranded: list[str]
    # How many cells the board began with, and how many remain.
    dealt: int
    left: int
    stars: int
    # The share of the cells, in per cent, that earns each star.
    star_shares: Sequence[int]
    fouls: int
    # What counts against par: this board's part of the score, without the speed bonus.
    points: int
    # Null without a clock.
    seconds: float | None
    seconds_left: float | None
    # How long after that the game waits for a move on its way.
    grace: float
    paused: bool
    can_pause: bool
    practice: bool
    can_undo: bool
    surprise: bool
    seed: int | None
    # Whether the board is that of a daily puzzle, a race or homework.
    contest: bool
    # Of an endless puzzle: its step from 1, and how many there are.
    step: NotRequired[int]
    steps: NotRequired[int]
    # Of a challenge: the token of its link.
    link: NotRequired[str]
    # On the ladder.
    rung: NotRequired[Rung]
    # On the Journey.
    challenge: NotRequired[Challenge]
    challenge_met: NotRequired[bool]
    challenge_in_reach: NotRequired[bool]
    # After a loss: the chapter that would have helped.
    missed: NotRequired[FieldsChapter]
    # After a clear.
    bonus: NotRequired[Bonus]
    # Once the board has ended.
    solution: NotRequired[list[list[str]]]


class FieldsSummary(TypedDict):
    level: int | None
    surprise: bool
    practice: bool
    stars: int
    paths: int
    longest: int
    fouls: int
    cleared: int
    # One more than the times that moves were taken back. The first release did not count them.
    tries: NotRequired[int]
    # Where the run began, if it has gone on to another board.
    first_level: NotRequired[int]
    # Where there is no level.
    source: NotRequired[Source]
    puzzle: NotRequired[int]
    # For `parlour.core.rating`. An endless puzzle is right if it is cleared at the first try.
    rating: NotRequired[tuple[float, int]]
    right: NotRequired[bool | None]


class FieldsStatistics(TypedDict):
    paths: int
    fouls: int
    cleared: int
    longest: int


class Earned(TypedDict):
    stars: int
    # How many of them were earned without hints.
    unaided: int


class JourneyStop(Earned):
    open: bool
    challenge: Challenge
    challenge_met: bool
    par: int
    # The most points that have counted against it, and how it was reached if it has been.
    points: int
    to_par: Literal["unaided", "helped"] | None


class FieldsChoices(TypedDict):
    journey: list[JourneyStop]
    ladder: list[Earned]
    # The furthest open board, and the first puzzle still to solve.
    level: int
    puzzle: int | None
    # The highest step of the endless puzzles that has been solved, from 1.
    endless: int
    # The step of the next one.
    step: int
    # What to offer first. Null for a newcomer.
    latest: Literal["journey", "puzzles"] | None
