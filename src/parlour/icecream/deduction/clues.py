"""What the rules and the rows say about a code with no flavour twice.

Every clue has one form: exactly so many of these claims are true. So there is one way to use a
clue, which is to count.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from parlour.icecream.rules import BEIGE, BROWN, NO_PEG, Row, Rules


class Idea(IntEnum):
    """The ways to learn something, from the easiest to see."""

    BROWN_PEG = auto()
    LAST_FLAVOUR = auto()
    LAST_PLACE = auto()
    BEIGE_PEG = auto()
    NO_PEG = auto()
    CODE_LENGTH = auto()
    # Mixed pegs that say the same of every scoop in the row.
    EMPTY_ROW = auto()
    FULL_ROW = auto()
    NO_BROWNS = auto()
    COUNT_PEGS = auto()
    COUNT_BROWNS = auto()
    COMPARE_PEGS = auto()
    COMPARE_BROWNS = auto()
    SUPPOSE = auto()


class Claim(NamedTuple):
    """That a flavour is, or is not, in a place. With no place: anywhere in the code."""

    flavour: str
    place: int | None = None
    holds: bool = True

    @property
    def opposite(self) -> "Claim":
        return Claim(self.flavour, self.place, not self.holds)


Claims = frozenset[Claim]


class Clue(NamedTuple):
    idea: Idea
    claims: Claims
    opposites: Claims
    true: int
    # Where it is read from, counted from 0.
    rows: tuple[int, ...]
    place: int | None

    def is_broken(self, known: Claims) -> bool:
        true, false = len(self.claims & known), len(self.opposites & known)
        return not true <= self.true <= len(self.claims) - false

    def findings(self, known: Claims) -> Claims:
        """What follows once enough of the claims are known to be true, or to be false."""
        true, false = len(self.claims & known), len(self.opposites & known)
        if true + false == len(self.claims):
            return frozenset()
        if true == self.true:
            return self.opposites - known - _opposites(self.claims & known)
        if len(self.claims) - false == self.true:
            return self.claims - known - _opposites(self.opposites & known)
        return frozenset()


def clues_of(rules: Rules, rows: Sequence[Row]) -> list[Clue]:
    """The easiest first."""
    from_rows = _pegs_by_place(rows) if rules.positional else _mixed_pegs(rows)
    return sorted([*_rules_of_a_code(rules), *from_rows], key=lambda clue: clue.idea)


def with_the_obvious(rules: Rules, claims: Iterable[Claim]) -> Claims:
    """Adds what needs no saying: a placed flavour is nowhere else, and shares no place."""
    found = set(claims)
    for flavour, place, holds in list(found):
        if holds == (place is not None):
            found |= {Claim(flavour, at, at == place) for at in range(rules.length)}
        if holds and place is not None:
            found |= {Claim(other, place, other == flavour) for other in rules.digits}
            found.add(Claim(flavour))
    return frozenset(found)


def _rules_of_a_code(rules: Rules) -> Iterator[Clue]:
    places = range(rules.length)
    for place in places:
        yield _clue(Idea.LAST_FLAVOUR, (Claim(f, place) for f in rules.digits), 1, place=place)
    for flavour in rules.digits:
        somewhere = [Claim(flavour, place) for place in places]
        yield _clue(Idea.LAST_PLACE, [*somewhere, Claim(flavour, holds=False)], 1)
    yield _clue(Idea.CODE_LENGTH, map(Claim, rules.digits), rules.length)


def _pegs_by_place(rows: Sequence[Row]) -> Iterator[Clue]:
    for at, row in enumerate(rows):
        pegged = {flavour for flavour, peg in zip(*row, strict=True) if peg != NO_PEG}
        for place, (flavour, peg) in enumerate(zip(*row, strict=True)):
            not_here = Claim(flavour, place, holds=False)
            if peg == BROWN:
                idea, claims = Idea.BROWN_PEG, [Claim(flavour, place)]
            elif peg == BEIGE:
                idea, claims = Idea.BEIGE_PEG, [Claim(flavour), not_here]
            else:
                idea = Idea.NO_PEG
                claims = [not_here if flavour in pegged else Claim(flavour, holds=False)]
            yield _clue(idea, claims, len(claims), at, place=place)


def _mixed_pegs(rows: Sequence[Row]) -> Iterator[Clue]:
    all_pegs, browns = [], []
    for at, (guess, pegs) in enumerate(rows):
        earned, in_place = len(pegs) - pegs.count(NO_PEG), pegs.count(BROWN)
        idea = {0: Idea.EMPTY_ROW, len(set(guess)): Idea.FULL_ROW}.get(earned, Idea.COUNT_PEGS)
        all_pegs.append(_clue(idea, map(Claim, guess), earned, at))
        idea = Idea.COUNT_BROWNS if in_place else Idea.NO_BROWNS
        browns.append(_clue(idea, map(Claim, guess, range(len(guess))), in_place, at))
    yield from all_pegs + browns
    for idea, clues in ((Idea.COMPARE_PEGS, all_pegs), (Idea.COMPARE_BROWNS, browns)):
        for pair in combinations(clues, 2):
            more, fewer = sorted(pair, key=lambda clue: -clue.true)
            # People compare only rows that are at least half alike.
            if 2 * len(more.claims & fewer.claims) >= len(more.claims):
                yield _difference(idea, more, fewer)


def _difference(idea: Idea, more: Clue, fewer: Clue) -> Clue:
    """What two rows share counts the same in both, so the rest must explain their pegs."""
    lost = fewer.opposites - more.opposites
    true = more.true - fewer.true + len(lost)
    return _clue(idea, (more.claims - fewer.claims) | lost, true, *more.rows, *fewer.rows)


def _clue(
    idea: Idea, claims: Iterable[Claim], true: int, *rows: int, place: int | None = None
) -> Clue:
    given = frozenset(claims)
    return Clue(idea, given, _opposites(given), true, rows, place)


def _opposites(claims: Claims) -> Claims:
    return frozenset(claim.opposite for claim in claims)
