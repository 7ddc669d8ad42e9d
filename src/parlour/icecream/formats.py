"""What Ice Cream Code takes, stores and shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict, cast

from parlour.core.game import PlayerLevel, View
from parlour.core.shapes import one_of
from parlour.core.text import Phrase
from parlour.icecream.deduction.ladder import CHAPTERS, PER_CHAPTER, STEPS, checked_line
from parlour.icecream.flavours import NAMES
from parlour.icecream.match import SEATS, Footing, Phase
from parlour.icecream.rules import Repeats, Row, Rules, written_row
from parlour.icecream.sentences import PegMeaning
from parlour.icecream.terms import Terms, TermsView, chosen_rules, own_rules


def _known_level(given: str) -> str:
    Rules.for_level(given)
    return given


Level = Annotated[str, _known_level]
OwnRules = Annotated[Rules, own_rules]
Flavour = Annotated[str, partial(one_of, NAMES, name="flavours")]
Rounds = Annotated[int, range(1, 21)]
Seats = Annotated[int, SEATS]
PuzzleNumber = Annotated[int, range(1, len(CHAPTERS) * PER_CHAPTER + 1)]


@dataclass(frozen=True)
class IceCreamOptions:
    # A level, which is easy by default, or rules of one's own.
    level: Level | None = None
    doubles: bool = False
    rules: OwnRules | None = None
    devilish: bool = False
    # The flavours that are out of play.
    aside: list[str] | None = None
    rounds: Rounds = 1
    # The seat that sets the first code.
    first: int = 0
    # Our own variant: each seat guesses at its own level, in place of any other terms.
    levels: list[PlayerLevel] | None = None
    # A puzzle of the ladder, or one that suits the player. Neither goes with any other option.
    puzzle: PuzzleNumber | None = None
    endless: bool = False

    @property
    def terms(self) -> Terms:
        rules = chosen_rules(self.level, self.doubles, self.rules)
        return Terms.of(rules, self.aside, self.devilish)


class StoredRules(TypedDict):
    length: int
    flavours: int
    repeats: Repeats
    positional: bool
    rows: int
    guess_repeats: bool


def stored_rules(rules: Rules) -> StoredRules:
    return cast(StoredRules, asdict(rules))


class PuzzleSetup(TypedDict):
    # As `Riddle.parse` takes them.
    chapter: Annotated[int, range(1, len(CHAPTERS) + 1)]
    line: Annotated[str, checked_line]
    number: PuzzleNumber | None
    step: Annotated[int, range(STEPS)] | None


class IceCreamSetup(TypedDict):
    level: str
    doubles: bool
    # Before version 3, the level and doubles alone stood for them. A puzzle has its own.
    rules: NotRequired[StoredRules]
    devilish: NotRequired[bool]
    flavours: list[Flavour]
    seats: Seats
    rounds: Rounds
    first: int
    # The computer's code for each round, when there is one seat only. The devil has none.
    codes: list[str]
    puzzle: NotRequired[PuzzleSetup]
    # Where each seat has its own level. The terms above are then the first seat's.
    footings: NotRequired[list[Footing]]
    one_device: NotRequired[bool]
    # The token of the link that it answers.
    link: NotRequired[str]
    rating: NotRequired[tuple[float, int]]


class IceCreamAction(TypedDict, total=False):
    guess: Annotated[str, written_row]
    code: Annotated[str, written_row]
    random_code: Literal[True]
    give_up: Literal[True]
    next: Literal[True]


class RowView(TypedDict):
    guess: str
    pegs: str


def row_views(rows: Iterable[Row]) -> list[RowView]:
    return [{"guess": guess, "pegs": pegs} for guess, pegs in rows]


class WrongAnswer(TypedDict):
    answer: str
    # The first row that it breaks, from 0, and the pegs which that row would have had.
    row: int
    pegs: str


class RiddleView(TypedDict):
    # On the ladder, this puzzle and the next; among the endless puzzles, the step from 0.
    number: int | None
    next: int | None
    step: int | None
    steps: int
    chapter: int
    title: Phrase
    lesson: Phrase
    opens_chapter: bool
    wrong: list[WrongAnswer]


class DuelView(TypedDict):
    setter: int | None
    guesser: int
    rows: list[RowView]
    cracked: bool
    points: int
    # Once the viewer may know it.
    code: NotRequired[str]


class IceCreamView(View, TermsView, DuelView):
    round: int
    rounds: int
    scores: list[int]
    winners: list[int]
    phase: Phase
    # Once the code is revealed.
    ending: Phrase | None
    # Of each row's pegs. Empty once the game is over, as that view goes into the player's file.
    meanings: list[Sequence[PegMeaning]]
    earlier: list[DuelView]
    # Empty unless each seat has its own level. The view's terms are then the present guesser's.
    footings: list[Footing]
    levels: list[PlayerLevel]
    # In a puzzle, `rows` are the given ones, a guess is an answer, and points are stars.
    puzzle: RiddleView | None
    # Of a challenge: the token of its link.
    link: str | None


class IceCreamSummary(TypedDict):
    level: str
    doubles: bool
    # Only if they are one's own.
    rules: NotRequired[StoredRules]
    devilish: NotRequired[bool]
    own_levels: NotRequired[bool]
    # Of each code that was cracked.
    tries: list[int]
    uncracked: int
    # Of a puzzle only.
    puzzle: NotRequired[int | None]
    chapter: NotRequired[int]
    solved: NotRequired[bool]
    wrong: NotRequired[int]
    # See `rating.carried_on`.
    rating: NotRequired[tuple[float, int]]
    right: NotRequired[bool | None]


class LevelStatistics(TypedDict):
    title: Phrase
    # The label and the name of each record that can be set at it.
    bests: list[tuple[Phrase, str]]
    cracked: int
    uncracked: int
    mean_tries: float | None
    by_tries: list[int]


class StarsView(TypedDict):
    number: int
    stars: int
    # The most that were earned without watching the reasoning.
    unaided: int


class ChapterView(TypedDict):
    title: Phrase
    lesson: Phrase
    puzzles: list[StarsView]


class LadderView(TypedDict):
    chapters: list[ChapterView]
    # None once all are solved.
    next: int | None
    # The highest of the endless puzzles' steps at which one came out right, from 1.
    endless: int
    steps: int


class IceCreamChoices(LadderView):
    # By level.
    titles: Mapping[str, Phrase]
    # Of a code, unless the player asks for another.
    level: str
