"""The questions that the coach answers. A question is untrusted; a view is not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Annotated, Literal, TypedDict

from parlour.core.adviser import Adviser, Asker, Question
from parlour.core.shapes import whole_number
from parlour.core.text import Phrase, t, tn
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.companion import Followed, as_ruled, follow
from parlour.icecream.coach.computer import choose_guess
from parlour.icecream.coach.hints import STEPS, CodeHint, Position, hint, read_draft
from parlour.icecream.coach.puzzles import deal_puzzle
from parlour.icecream.coach.review import review_game
from parlour.icecream.coach.rows import read_rows
from parlour.icecream.coach.telling import ToldReview, tell
from parlour.icecream.flavours import FLAVOURS, NAMES
from parlour.icecream.formats import Flavour, IceCreamAction, IceCreamView, Level, OwnRules, RowView
from parlour.icecream.rules import Row, Rules
from parlour.icecream.sentences import PegMeaning, meaning_of
from parlour.icecream.setups import guessers_rules
from parlour.icecream.terms import chosen_rules, flavours_in_play
from parlour.refusal import Forbidden, Illegal, Malformed

HintStep = Annotated[int, STEPS]


class PuzzleView(TypedDict):
    rows: list[RowView]
    code: str
    grade: str
    seed: int


class PuzzleSheet(TypedDict):
    flavours: list[str]
    length: int
    positional: bool
    puzzles: list[PuzzleView]


@dataclass(frozen=True)
class AskHint(Question[IceCreamView]):
    is_hint = True

    topic: Literal["hint"]
    step: HintStep = 1
    draft: str | None = None

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> CodeHint:
        view, rules = asker.view, _rules(asker.view)
        if view["phase"] != "guessing":
            raise Illegal(t("Hints are given only while a code is being guessed."))
        if view["guesser"] not in asker.seats:
            raise Forbidden(t("Only the player who is guessing gets hints."))
        rows, draft = read_rows(rules, view["rows"]), read_draft(rules, self.draft)
        return hint(Position(rules, rows, _names(rules, list(view["flavours"])), draft), self.step)


@dataclass(frozen=True)
class AskReview(Question[IceCreamView]):
    topic: Literal["review"]
    # Counted from 0; the latest revealed code by default.
    duel: int | None = None

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> ToldReview:
        view = _no_puzzle(asker.view)
        duels = [*view["earlier"], view] if view["phase"] == "revealed" else view["earlier"]
        if not duels:
            raise Illegal(t("There is nothing to review until a code is revealed."))
        duel = duels[
            -1 if self.duel is None else whole_number(range(len(duels)), self.duel, "duel")
        ]
        if "code" not in duel:
            raise Forbidden(t("The review opens when nobody is still looking for this code."))
        rules = guessers_rules(view, duel["guesser"])
        review = review_game(rules, duel["code"], [row["guess"] for row in duel["rows"]])
        return tell(rules, review, devilish=view["devilish"])


@dataclass(frozen=True)
class AskCompanion(Question[IceCreamView]):
    topic: Literal["companion"]
    level: Level | None = None
    doubles: bool = False
    rules: OwnRules | None = None
    flavours: list[str] | None = None
    # As `read_rows` takes them.
    rows: list[object] = field(default_factory=list)
    step: HintStep | None = None
    draft: str | None = None
    code: str | None = None
    given_up: bool = False

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> Followed:
        rules = chosen_rules(self.level, self.doubles, self.rules)
        rows = [as_ruled(rules, row) for row in read_rows(rules, self.rows, rules.rows)]
        position = Position(
            rules, rows, _names(rules, self.flavours), read_draft(rules, self.draft)
        )
        code = None if self.code is None else rules.check_code(self.code)
        return follow(position, self.step, code, self.given_up)


@dataclass(frozen=True)
class AskPegs(Question[IceCreamView]):
    topic: Literal["pegs"]
    flavours: list[Flavour]
    positional: bool
    guess: str
    pegs: str

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> Sequence[PegMeaning]:
        rules = Rules(len(self.guess), len(self.flavours), "any", self.positional, rows=1)
        [row] = read_rows(rules, [(self.guess, self.pegs)])
        return meaning_of(row, self.positional, tuple(self.flavours))


@dataclass(frozen=True)
class AskPuzzles(Question[IceCreamView]):
    seconds = 0.4

    topic: Literal["puzzles"]
    grade: Literal["gentle", "tricky", "fiendish"]
    level: Level = "easy"
    doubles: bool = False
    seed: Annotated[int, range(10**9)] | None = None
    count: Annotated[int, range(1, 13)] = 1

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> PuzzleSheet:
        rules = Rules.for_level(self.level, self.doubles)
        first = SystemRandom().randrange(1, 100_000) if self.seed is None else self.seed
        puzzles = (deal_puzzle(rules, self.grade, first + offset) for offset in range(self.count))
        return {
            "flavours": list(flavours_in_play(rules)),
            "length": rules.length,
            "positional": rules.positional,
            "puzzles": [
                {
                    "rows": [{"guess": guess, "pegs": pegs} for guess, pegs in puzzle.rows],
                    "code": puzzle.code,
                    "grade": puzzle.grade,
                    "seed": puzzle.seed,
                }
                for puzzle in puzzles
            ],
        }


def warm_up() -> None:
    """Load the kernel, which the book of openings would spare an empty board."""
    guess_to_play(Rules.for_level("medium"), [Row("123", "X..")])


def move(view: IceCreamView, strength: str) -> IceCreamAction:
    if view["phase"] == "setting":
        return {"random_code": True}
    rules = _rules(view)
    return {"guess": choose_guess(rules, read_rows(rules, view["rows"]), strength, SystemRandom())}


def _rules(view: IceCreamView) -> Rules:
    return _no_puzzle(view)["rules"]


def _no_puzzle(view: IceCreamView) -> IceCreamView:
    if view["puzzle"]:
        raise Illegal(t("A puzzle has no hints or review of that kind. Ask for its reasoning."))
    return view


def _names(rules: Rules, given: list[str] | None) -> list[Phrase]:
    names = list(flavours_in_play(rules)) if given is None else given
    if not len(NAMES.keys() & set(names)) == len(names) == rules.flavours:
        raise Malformed(
            tn(
                "Name {n} flavour out of {all}.",
                "Name {n} different flavours out of {all}.",
                rules.flavours,
                all=list(FLAVOURS),
            )
        )
    return [NAMES[name] for name in names]


COACH = Adviser((AskHint, AskReview, AskCompanion, AskPegs, AskPuzzles), warm_up, move)
