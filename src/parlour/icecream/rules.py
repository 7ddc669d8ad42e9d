"""What a code is, and which pegs a guess earns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from numbers import Integral
from typing import Literal, NamedTuple, Self, get_args

from parlour.core.text import t, tn
from parlour.refusal import Illegal, Malformed, quote

BROWN, BEIGE, NO_PEG = "X", "O", "."
DIGITS = "123456789"
MAX_LENGTH = 6

# "pair" lets one flavour appear exactly twice: the box's doubles.
Repeats = Literal["none", "pair", "any"]

# The box's levels: code length, flavours, whether pegs sit by place, and rows.
LEVELS = {
    "easy": (4, 8, True, 8),
    "medium": (3, 6, False, 10),
    "hard": (4, 6, False, 10),
}
# Our own level, for ages 4 to 7. It has no doubles.
JUNIOR = "junior"
ALL_LEVELS = {JUNIOR: (3, 4, True, 6), **LEVELS}


class Row(NamedTuple):
    guess: str
    pegs: str


@dataclass(frozen=True)
class Rules:
    length: int
    flavours: int
    repeats: Repeats
    positional: bool
    rows: int

    def __post_init__(self) -> None:
        if not all(isinstance(n, Integral) for n in (self.length, self.flavours, self.rows)):
            raise Malformed(t("The places, flavours and rows of a code are whole numbers."))
        if not (1 <= self.length <= MAX_LENGTH and 1 <= self.flavours <= len(DIGITS)):
            raise Malformed(t("A code has 1 to 6 places and 1 to 9 flavours."))
        if self.repeats not in get_args(Repeats):
            raise Malformed(t("Repeats must be “none”, “pair” or “any”."))
        if self.rows < 1:
            raise Malformed(t("The board needs at least one row."))
        if self.length - self._most_repeats > self.flavours:
            raise Malformed(t("There are too few flavours to make a code that long."))

    @classmethod
    def for_level(cls, level: str, doubles: bool = False) -> Self:
        if not isinstance(level, str) or level not in ALL_LEVELS:
            raise Malformed(
                t(
                    "There is no level {level}. The levels are {levels}.",
                    level=quote(level),
                    levels=list(ALL_LEVELS),
                )
            )
        if doubles and level == JUNIOR:
            raise Malformed(t("The junior level has no doubles."))
        length, flavours, positional, rows = ALL_LEVELS[level]
        return cls(length, flavours, "pair" if doubles else "none", positional, rows)

    @property
    def digits(self) -> str:
        return DIGITS[: self.flavours]

    @property
    def _most_repeats(self) -> int:
        return {"none": 0, "pair": 1, "any": self.length - 1}[self.repeats]

    def guesses(self) -> list[str]:
        """Every row of the flavours in play, in order."""
        return ["".join(row) for row in product(self.digits, repeat=self.length)]

    def codes(self) -> list[str]:
        """Every legal code, in order."""
        return list(_codes(self))

    def allows(self, row: str) -> bool:
        """Whether a well-formed row keeps to the limit on repeats."""
        return len(row) - len(set(row)) <= self._most_repeats

    def check_guess(self, guess: object) -> str:
        guess = written_row(guess)
        if len(guess) != self.length:
            raise Malformed(
                tn(
                    "A row needs exactly {n} flavour, but {row} has {count}.",
                    "A row needs exactly {n} flavours, but {row} has {count}.",
                    self.length,
                    row=quote(guess),
                    count=len(guess),
                )
            )
        if stranger := guess.lstrip(self.digits)[:1]:
            raise Malformed(
                t(
                    "{flavour} is not a flavour in play. Use 1 to {last}.",
                    flavour=quote(stranger),
                    last=self.flavours,
                )
            )
        return guess

    def check_code(self, code: object) -> str:
        row = self.check_guess(code)
        if self.allows(row):
            return row
        if self.repeats == "none":
            raise Illegal(t("Without doubles, a code cannot use a flavour twice."))
        raise Illegal(t("A code may have only one pair: one flavour twice, and the others once."))

    def pegs(self, code: str, guess: str) -> str:
        """Each token of the code earns at most one peg: browns first, then beiges from the left."""
        places = list(zip(self.check_guess(code), self.check_guess(guess), strict=True))
        unmatched = [hidden for hidden, tried in places if hidden != tried]
        pegs = place_pegs(((tried, hidden == tried) for hidden, tried in places), unmatched)
        return pegs if self.positional else "".join(sorted(pegs, reverse=True))

    def points(self, tries: int) -> int:
        """For a code cracked in that many tries: one for each row still empty."""
        return self.rows - tries


def written_row(given: object) -> str:
    if not isinstance(given, str):
        raise Malformed(t("Write a row as digits in quotes, such as “1234”."))
    return given


def place_pegs(tokens: Iterable[tuple[str, bool]], spare: list[str]) -> str:
    """For each token of a guess and whether it is in its place. Each beige uses up a `spare`."""
    pegs = ""
    for tried, in_place in tokens:
        if in_place:
            pegs += BROWN
        elif tried in spare:
            spare.remove(tried)
            pegs += BEIGE
        else:
            pegs += NO_PEG
    return pegs


@lru_cache(maxsize=16)
def _codes(rules: Rules) -> tuple[str, ...]:
    return tuple(filter(rules.allows, rules.guesses()))
