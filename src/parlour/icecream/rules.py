"""What a code is, and which pegs a guess earns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import permutations, product
from numbers import Integral
from random import Random
from typing import Literal, NamedTuple, get_args

from parlour.core.text import t, tn
from parlour.refusal import Illegal, Malformed, quote

BROWN, BEIGE, NO_PEG = "X", "O", "."
# The tenth flavour is written 0, and comes last wherever rows are in order.
DIGITS = "1234567890"
MAX_LENGTH = 6

# "pair" lets one flavour appear exactly twice: the box's doubles.
Repeats = Literal["none", "pair", "any"]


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
    # Whether a guess may use a flavour twice. In Bulls and Cows it may not.
    guess_repeats: bool = True

    def __post_init__(self) -> None:
        if not all(isinstance(n, Integral) for n in (self.length, self.flavours, self.rows)):
            raise Malformed(t("The places, flavours and rows of a code are whole numbers."))
        if not (1 <= self.length <= MAX_LENGTH and 1 <= self.flavours <= len(DIGITS)):
            raise Malformed(
                t("A code has at most 6 places and 10 flavours, and at least one of each.")
            )
        if self.repeats not in get_args(Repeats):
            raise Malformed(t("Repeats must be “none”, “pair” or “any”."))
        if self.rows < 1:
            raise Malformed(t("The board needs at least one row."))
        if (needed := self.length - self._most_repeats) > self.flavours:
            raise Malformed(
                t(
                    "There are too few flavours to make a code that long. "
                    "Take at least {needed}, or allow more repeats.",
                    needed=needed,
                )
            )
        if not self.guess_repeats and self.repeats != "none":
            raise Malformed(
                t("If a code may repeat a flavour, a guess must too, or it could not be cracked.")
            )

    @staticmethod
    def for_level(level: str, doubles: bool = False) -> "Rules":
        if not isinstance(level, str) or level not in ALL_LEVELS:
            raise Malformed(
                t(
                    "There is no level {level}. The levels are {levels}.",
                    level=quote(level),
                    levels=list(ALL_LEVELS),
                )
            )
        if not doubles:
            return ALL_LEVELS[level]
        if level not in LEVELS:
            raise Malformed(
                t(
                    "The {level} level has no doubles. They are for {levels}.",
                    level=level,
                    levels=list(LEVELS),
                )
            )
        return replace(LEVELS[level], repeats="pair")

    @property
    def digits(self) -> str:
        return DIGITS[: self.flavours]

    @property
    def _most_repeats(self) -> int:
        return {"none": 0, "pair": 1, "any": self.length - 1}[self.repeats]

    @property
    def code_count(self) -> int:
        return _endings(self.flavours, self.length, 0, self._most_repeats)

    def guesses(self) -> list[str]:
        """Every legal guess, in order."""
        if not self.guess_repeats:
            return self.codes()
        return ["".join(row) for row in product(self.digits, repeat=self.length)]

    def codes(self) -> list[str]:
        """Every legal code, in order. There may be a million: `code_at` finds one by itself."""
        return list(_codes(self))

    def code_at(self, index: int) -> str:
        """The same as `codes()[index]`."""
        code, index = "", range(self.code_count)[index]
        for left in reversed(range(self.length)):
            for digit in self.digits:
                begun = code + digit
                used = len(set(begun))
                ways = _endings(self.flavours, left, used, self._most_repeats - len(begun) + used)
                if index < ways:
                    break
                index -= ways
            code = begun
        return code

    def random_code(self, chance: Random) -> str:
        return self.code_at(chance.randrange(self.code_count))

    def allows(self, row: str) -> bool:
        """Whether a well-formed row keeps to the limit on repeats."""
        return len(row) - len(set(row)) <= self._most_repeats

    def check_guess(self, guess: object) -> str:
        row = self._check_row(guess)
        if self.guess_repeats or self.allows(row):
            return row
        raise Illegal(t("Under these rules, a guess cannot use a flavour twice."))

    def _check_row(self, guess: object) -> str:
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
            if self.digits == DIGITS:
                raise Malformed(t("{flavour} is not a digit.", flavour=quote(stranger)))
            raise Malformed(
                t(
                    "{flavour} is not a flavour in play. Use 1 to {last}.",
                    flavour=quote(stranger),
                    last=self.flavours,
                )
            )
        return guess

    def check_code(self, code: object) -> str:
        row = self._check_row(code)
        if self.allows(row):
            return row
        if self.repeats == "none":
            raise Illegal(t("Without doubles, a code cannot use a flavour twice."))
        raise Illegal(t("A code may have only one pair: one flavour twice, and the others once."))

    def pegs(self, code: str, guess: str) -> str:
        """Each token of the code earns at most one peg: browns first, then beiges from the left."""
        places = list(zip(self._check_row(code), self.check_guess(guess), strict=True))
        unmatched = [hidden for hidden, tried in places if hidden != tried]
        pegs = place_pegs(((tried, hidden == tried) for hidden, tried in places), unmatched)
        return pegs if self.positional else "".join(sorted(pegs, reverse=True))

    def points(self, tries: int) -> int:
        """For a code cracked in that many tries: one for each row still empty."""
        return self.rows - tries


# The box's levels.
LEVELS = {
    "easy": Rules(4, 8, "none", positional=True, rows=8),
    "medium": Rules(3, 6, "none", positional=False, rows=10),
    "hard": Rules(4, 6, "none", positional=False, rows=10),
}
# Our own level, for ages 4 to 7.
JUNIOR = "junior"
MORE_LEVELS = {
    "classic": Rules(4, 6, "any", positional=False, rows=10),
    "master": Rules(5, 8, "any", positional=False, rows=12),
    "bulls": Rules(4, 10, "none", positional=False, rows=10, guess_repeats=False),
}
ALL_LEVELS = {JUNIOR: Rules(3, 4, "none", positional=True, rows=6), **LEVELS, **MORE_LEVELS}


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
    if rules.repeats == "none":
        return tuple(map("".join, permutations(rules.digits, rules.length)))
    return tuple(filter(rules.allows, rules.guesses()))


@cache
def _endings(flavours: int, places: int, used: int, repeats: int) -> int:
    """The ways to fill the last `places` of a code that has `used` flavours and `repeats` left."""
    if repeats < 0 or used > flavours:
        return 0
    if places == 0:
        return 1
    with_new = (flavours - used) * _endings(flavours, places - 1, used + 1, repeats)
    return with_new + used * _endings(flavours, places - 1, used, repeats - 1)
