"""The ladder and the endless puzzles, as `python -m tools.choose_icecream_ladder` chose them."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from parlour.core.text import Phrase, t
from parlour.icecream.deduction.clues import Idea
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Malformed, quote

DATA = Path(__file__).with_name("ladder.json")
PER_CHAPTER = 8
# After this many wrong answers the code is shown.
ANSWERS = 10


class Chapter(NamedTuple):
    title: Phrase
    lesson: Phrase
    # Its puzzles need no idea that is harder.
    hardest: Idea

    @property
    def positional(self) -> bool:
        return self.hardest <= Idea.CODE_LENGTH


CHAPTERS = (
    Chapter(
        t("Brown stays"),
        t("A scoop with a brown peg is in the right place. Put it there!"),
        Idea.BROWN_PEG,
    ),
    Chapter(
        t("Beige moves"),
        t("A scoop with a beige peg is in the code, but in another place."),
        Idea.BEIGE_PEG,
    ),
    Chapter(
        t("No peg, no scoop"),
        t("A scoop with no peg is not in the code. Which flavours are left?"),
        Idea.NO_PEG,
    ),
    Chapter(
        t("Find the room"),
        t("Follow one flavour through all the rows. Where can it still go?"),
        Idea.CODE_LENGTH,
    ),
    Chapter(
        t("Mixed pegs"),
        t("Now pegs do not say whose they are. Look for rows with none, all, or no browns."),
        Idea.NO_BROWNS,
    ),
    Chapter(
        t("Count the pegs"),
        t("Each peg belongs to one scoop. Use what you know to tell which."),
        Idea.COUNT_BROWNS,
    ),
    Chapter(
        t("Spot the difference"),
        t("Find two rows that are nearly the same. What changed, and what did the pegs do?"),
        Idea.COMPARE_BROWNS,
    ),
    Chapter(
        t("What if?"),
        t("Suppose something, and follow it through. If a row breaks, it was false."),
        Idea.SUPPOSE,
    ),
    Chapter(
        t("Fiendish"),
        t("You will need all that you know, and to suppose more than once."),
        Idea.SUPPOSE,
    ),
)


@dataclass(frozen=True)
class Riddle:
    """Rows that exactly one code fits."""

    rules: Rules
    rows: tuple[Row, ...]
    code: str
    # From 1.
    chapter: int

    @classmethod
    def parse(cls, chapter: int, line: str) -> Self:
        """A line holds the number of flavours, the code and the guesses: `"3 12 13 32"`."""
        flavours, code, *guesses = line.split()
        rules = Rules(len(code), int(flavours), "none", CHAPTERS[chapter - 1].positional, ANSWERS)
        return cls(rules, tuple(Row(g, rules.pegs(code, g)) for g in guesses), code, chapter)

    @property
    def line(self) -> str:
        return " ".join([str(self.rules.flavours), self.code, *(row.guess for row in self.rows)])

    def disguised(self, chance: Random) -> Self:
        """With flavours, places and rows shuffled. It needs the same reasoning."""
        rules = self.rules
        renamed = str.maketrans(rules.digits, "".join(chance.sample(rules.digits, rules.flavours)))
        places = chance.sample(range(rules.length), rules.length)

        def shuffled(row: str) -> str:
            return "".join(row[place] for place in places).translate(renamed)

        code = shuffled(self.code)
        guesses = [shuffled(row.guess) for row in chance.sample(self.rows, len(self.rows))]
        return replace(self, code=code, rows=tuple(Row(g, rules.pegs(code, g)) for g in guesses))


def checked_line(given: object) -> str:
    """For a line that comes from a player's file."""
    if not (isinstance(given, str) and re.fullmatch("[2-6]( [1-6]{2,4}){2,7}", given)):
        raise Malformed(t("{line} is not a puzzle.", line=quote(given)))
    return given


def ladder() -> list[Riddle]:
    """The puzzles in order."""
    return list(_chosen("ladder"))


def spares(step: int) -> list[Riddle]:
    """Endless puzzles are these in disguise. Each chapter is two steps: its easier half first."""
    chapter, harder = divmod(step, 2)
    found = [riddle for riddle in _chosen("spares") if riddle.chapter == chapter + 1]
    return found[len(found) // 2 :] if harder else found[: len(found) // 2]


STEPS = 2 * len(CHAPTERS)


@cache
def _chosen(use: str) -> tuple[Riddle, ...]:
    chapters = enumerate(json.loads(DATA.read_bytes()), 1)
    return tuple(Riddle.parse(at, line) for at, chapter in chapters for line in chapter[use])
