"""Things that a person can say about a code, and the fewest rows that prove them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from parlour.icecream.coach.peg_grid import Codes, PegGrid
from parlour.icecream.rules import Row


class FactKind(IntEnum):
    """From the most telling to the least."""

    AT = 0
    ABSENT = 1
    TWICE = 2
    PRESENT = 3
    NOT_AT = 4
    NOT_TWICE = 5
    EITHER = 6


class Fact(NamedTuple):
    kind: FactKind
    # Flavours and places count from 0.
    flavours: tuple[int, ...]
    place: int | None
    # The codes of which it is true.
    codes: Codes

    def holds_for(self, codes: Codes) -> bool:
        return codes & self.codes == codes


class Deduction(NamedTuple):
    fact: Fact
    # By number. No fewer rows prove the fact.
    rows: tuple[int, ...]


@lru_cache(maxsize=8)
def facts_for(grid: PegGrid) -> list[Fact]:
    """Every fact that is true of some codes and false of others."""
    every, counts = grid.every_code, list(grid.at_least.values())
    facts = []
    for flavour, (digit, at_least) in enumerate(grid.at_least.items()):
        for kind, true in [
            (FactKind.ABSENT, every ^ at_least[1]),
            (FactKind.PRESENT, at_least[1]),
            (FactKind.TWICE, at_least[2]),
            (FactKind.NOT_TWICE, every ^ at_least[2]),
        ]:
            facts.append(Fact(kind, (flavour,), None, true))
        for place, at in enumerate(grid.at):
            facts.append(Fact(FactKind.AT, (flavour,), place, at[digit]))
            facts.append(Fact(FactKind.NOT_AT, (flavour,), place, every ^ at[digit]))
    for one, other in combinations(range(len(counts)), 2):
        facts.append(Fact(FactKind.EITHER, (one, other), None, counts[one][1] | counts[other][1]))
    return [fact for fact in facts if 0 < fact.codes < every]


def groups_of(fits: Sequence[Codes], size: int) -> Iterator[tuple[tuple[int, ...], Codes]]:
    """Every choice of that many rows, by number, with the codes that fit them all."""
    for chosen in combinations(range(len(fits)), size):
        yield tuple(at + 1 for at in chosen), reduce(and_, (fits[at] for at in chosen))


def deductions(grid: PegGrid, rows: Sequence[Row]) -> list[Deduction]:
    """All that follows from rows which some code fits, less what a stronger fact says better."""
    fits = [grid.fits(row) for row in rows]
    left = reduce(and_, fits, grid.every_code)
    true = [fact for fact in facts_for(grid) if fact.holds_for(left)]
    unproven = [
        fact
        for fact in true
        if not any(other.kind < fact.kind and fact.holds_for(other.codes) for other in true)
    ]
    found = []
    for size in range(1, len(rows) + 1):
        for numbers, codes in groups_of(fits, size):
            found += [Deduction(fact, numbers) for fact in unproven if fact.holds_for(codes)]
            unproven = [fact for fact in unproven if not fact.holds_for(codes)]
    return found
