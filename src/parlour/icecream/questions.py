"""Questions that need no search: a puzzle's reasoning, worksheets, and a wooden game's scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Annotated, Literal, TypedDict

from parlour.core.adviser import Asker, Question
from parlour.core.shapes import whole_number
from parlour.core.text import Phrase, t
from parlour.icecream.deduction.explaining import Thought, explain
from parlour.icecream.deduction.ladder import ANSWERS, CHAPTERS, Riddle, spares
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.formats import (
    IceCreamView,
    Level,
    OwnRules,
    Rounds,
    RowView,
    Seats,
    row_views,
)
from parlour.icecream.match import Match
from parlour.icecream.rules import MORE_LEVELS, Row, Rules
from parlour.icecream.terms import chosen_rules
from parlour.refusal import Forbidden, Illegal

# The endless puzzles' steps on each worksheet. On one sheet all pegs are by place, or all mixed.
WORKSHEETS = {1: (1, 2, 3, 5, 6, 7), 2: (8, 9, 10, 11, 12, 13), 3: (11, 13, 14, 15, 16, 17)}


class Exercise(TypedDict):
    title: Phrase
    flavours: list[str]
    rows: list[RowView]
    code: str
    reasoning: list[Phrase]


class RisingSheet(TypedDict):
    seed: int
    positional: bool
    exercises: list[Exercise]


class Scores(TypedDict):
    setter: int | None
    guesser: int
    round: int
    rounds: int
    scores: list[int]
    winners: list[int]


@dataclass(frozen=True)
class AskReasoning(Question[IceCreamView]):
    is_hint = True

    topic: Literal["reasoning"]

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> list[Thought]:
        return _reasoning(asker.view)


@dataclass(frozen=True)
class AskSolution(Question[IceCreamView]):
    """The same reasoning once the code is shown, when it is no longer a hint."""

    topic: Literal["solution"]

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> list[Thought]:
        if "code" not in asker.view:
            raise Forbidden(t("The review opens when nobody is still looking for this code."))
        return _reasoning(asker.view)


@dataclass(frozen=True)
class AskWorksheet(Question[IceCreamView]):
    topic: Literal["worksheet"]
    rising: Annotated[int, range(1, len(WORKSHEETS) + 1)]
    seed: Annotated[int, range(10**9)] | None = None

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> RisingSheet:
        seed = SystemRandom().randrange(1, 100_000) if self.seed is None else self.seed
        chance = Random(f"{self.rising} {seed}")
        riddles = [chance.choice(spares(s)).disguised(chance) for s in WORKSHEETS[self.rising]]
        positional = riddles[0].rules.positional
        return {"seed": seed, "positional": positional, "exercises": list(map(_exercise, riddles))}


@dataclass(frozen=True)
class AskKey(Question[IceCreamView]):
    """The reasoning for a numbered puzzle with no doubles. Empty if the reasoner finds none."""

    topic: Literal["key"]
    code: str
    guesses: list[str]
    level: Level = "easy"

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> list[Phrase]:
        rules = Rules.for_level(self.level)
        whole_number(range(rules.rows + 1), len(self.guesses), "rows")
        code = rules.check_code(self.code)
        if self.level in MORE_LEVELS:
            # The reasoner knows neither repeats nor digits.
            return []
        return _key(rules, [Row(guess, rules.pegs(code, guess)) for guess in self.guesses])


@dataclass(frozen=True)
class AskScores(Question[IceCreamView]):
    topic: Literal["scores"]
    seats: Seats
    rounds: Rounds
    level: Level | None = None
    doubles: bool = False
    rules: OwnRules | None = None
    # Of each code before this one, and of this one once it is over.
    points: list[int] = field(default_factory=list)
    earned: int | None = None

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> Scores:
        rules = chosen_rules(self.level, self.doubles, self.rules)
        match = Match(rules, self.seats, self.rounds, first=0).next_duel()
        for points in self.points:
            match = match.record(whole_number(range(rules.rows), points, "points")).next_duel()
        if self.earned is not None:
            match = match.record(whole_number(range(rules.rows), self.earned, "earned"))
        return {
            "setter": match.duel.setter,
            "guesser": match.duel.guesser,
            "round": match.round,
            "rounds": match.rounds,
            "scores": match.scores(),
            "winners": match.winners(),
        }


def _reasoning(view: IceCreamView) -> list[Thought]:
    if view["puzzle"] is None:
        raise Illegal(t("Only a puzzle has reasoning to watch."))
    rules = Rules(view["length"], len(view["flavours"]), "none", view["positional"], ANSWERS)
    rows = [Row(**row) for row in view["rows"]]
    return explain(rules, rows, [FLAVOURS[name] for name in view["flavours"]])


def _key(rules: Rules, rows: Sequence[Row]) -> list[Phrase]:
    names = list(FLAVOURS.values())[: rules.flavours]
    return [thought["text"] for thought in explain(rules, rows, names)]


def _exercise(riddle: Riddle) -> Exercise:
    return {
        "title": CHAPTERS[riddle.chapter - 1].title,
        "flavours": list(FLAVOURS)[: riddle.rules.flavours],
        "rows": row_views(riddle.rows),
        "code": riddle.code,
        "reasoning": _key(riddle.rules, riddle.rows),
    }


QUESTIONS = (AskReasoning, AskSolution, AskWorksheet, AskKey, AskScores)
