"""What Ice Cream Code takes, stores and shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict

from parlour.game import View
from parlour.icecream.match import Phase
from parlour.icecream.rules import Rules


def _known_level(given: str) -> str:
    Rules.for_level(given)
    return given


Level = Annotated[str, _known_level]


@dataclass(frozen=True)
class IceCreamOptions:
    level: Level = "easy"
    doubles: bool = False
    # The flavours that are out of play.
    aside: list[str] | None = None
    rounds: Annotated[int, range(1, 21)] = 1
    # The seat that sets the first code.
    first: int = 0


class IceCreamSetup(TypedDict):
    level: str
    doubles: bool
    flavours: list[str]
    seats: int
    rounds: int
    first: int
    # The computer's code for each round, when there is one seat only.
    codes: list[str]


class IceCreamAction(TypedDict, total=False):
    guess: str
    code: str
    random_code: Literal[True]
    give_up: Literal[True]
    next: Literal[True]


class RowView(TypedDict):
    guess: str
    pegs: str


class DuelView(TypedDict):
    setter: int | None
    guesser: int
    rows: list[RowView]
    cracked: bool
    points: int
    # Once the viewer may know it.
    code: NotRequired[str]


class IceCreamView(View, DuelView):
    level: str
    doubles: bool
    flavours: Sequence[str]
    length: int
    max_rows: int
    positional: bool
    round: int
    rounds: int
    scores: list[int]
    winners: list[int]
    phase: Phase
    earlier: list[DuelView]


class IceCreamSummary(TypedDict):
    level: str
    doubles: bool
    # Of each code that was cracked.
    tries: list[int]
    uncracked: int


class LevelStatistics(TypedDict):
    cracked: int
    uncracked: int
    mean_tries: float | None
    by_tries: list[int]
