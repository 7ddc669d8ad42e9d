"""Things that a person can say about a code, and the fewest rows that prove them.

A set of codes is an integer here, with one bit for each code of the table.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.icecream.coach.table import Table
from parlour.icecream.rules import Row


class Kind(IntEnum):
    """From the most telling to the least."""

    AT = 0
    ABSENT = 1
    TWICE = 2
    PRESENT = 3
    NOT_AT = 4
    NOT_TWICE = 5
    EITHER = 6


class Fact(NamedTuple):
    kind: Kind
    # Flavours and places count from 0.
    flavours: tuple[int, ...]
    place: int | None
    # The codes of which it is true.
    codes: int

    def holds_for(self, codes: int) -> bool:
        return codes & self.codes == codes


class Deduction(NamedTuple):
    fact: Fact
    # By number. No fewer rows prove the fact.
    rows: tuple[int, ...]


def as_set(chosen: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def all_codes(table: Table) -> int:
    return (1 << len(table.codes)) - 1


@lru_cache(maxsize=7)
def facts_for(table: Table) -> list[Fact]:
    """Every fact that is true of some codes and false of others."""
    codes = table.flavours[table.codes]
    counts = [(codes == flavour).sum(axis=1) for flavour in range(table.rules.flavours)]
    facts = []
    for flavour, count in enumerate(counts):
        for kind, true in [
            (Kind.ABSENT, count == 0),
            (Kind.PRESENT, count > 0),
            (Kind.TWICE, count > 1),
            (Kind.NOT_TWICE, count < 2),
        ]:
            facts.append(Fact(kind, (flavour,), None, as_set(true)))
        for place, column in enumerate(codes.T):
            facts.append(Fact(Kind.AT, (flavour,), place, as_set(column == flavour)))
            facts.append(Fact(Kind.NOT_AT, (flavour,), place, as_set(column != flavour)))
    for one, other in combinations(range(len(counts)), 2):
        facts.append(Fact(Kind.EITHER, (one, other), None, as_set(counts[one] + counts[other] > 0)))
    return [fact for fact in facts if 0 < fact.codes < all_codes(table)]


def groups_of(fits: Sequence[int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every choice of that many rows, by number, with the codes that fit them all."""
    for chosen in combinations(range(len(fits)), size):
        yield tuple(at + 1 for at in chosen), reduce(and_, (fits[at] for at in chosen))


def deductions(table: Table, rows: Sequence[Row]) -> list[Deduction]:
    """All that follows from rows which some code fits, less what a stronger fact says better."""
    fits = [as_set(table.fits(row)) for row in rows]
    left = reduce(and_, fits, all_codes(table))
    true = [fact for fact in facts_for(table) if fact.holds_for(left)]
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
