"""Things that a person can say about a code, and the fewest rows that prove them."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import cache, partial, reduce
from itertools import accumulate, combinations
from math import comb
from operator import and_, or_
from typing import NamedTuple
from weakref import WeakKeyDictionary

from parlour.icecream.coach.peg_grid import SMALL_GRID, Codes, PegGrid
from parlour.icecream.rules import Row

# Groups of rows are tried for as long as their sets of codes have no more bits than this together.
_MOST_BITS_TRIED = 2**23
_MOST_ROWS_KEPT = 2**16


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
    # Gives `codes`. With large rules it does so afresh, as all facts' together would take 27 MB.
    find_codes: Callable[[], Codes]
    # The same for a small sample of the codes.
    sample: Codes

    @property
    def codes(self) -> Codes:
        """Those of which it is true."""
        return self.find_codes()

    def holds_for(self, codes: Codes) -> bool:
        return codes & self.find_codes() == codes

    def follows_from(self, other: "Fact") -> bool:
        return other.sample & self.sample == other.sample and self.holds_for(other.codes)


class Deduction(NamedTuple):
    fact: Fact
    # By number. None can be spared, and for small rules no fewer prove the fact.
    rows: tuple[int, ...]


_facts: WeakKeyDictionary[PegGrid, list[Fact]] = WeakKeyDictionary()


def facts_for(grid: PegGrid) -> list[Fact]:
    """Every fact that is true of some codes and false of others."""
    if grid not in _facts:
        step, facts = grid.size // 2**13 | 1, []
        for kind, flavours, place, sets in _statements(grid):
            find = partial(_codes_of, kind, sets, grid.every_code)
            if 0 < (codes := find()) < grid.every_code:
                sample = int.from_bytes(codes.to_bytes(grid.size // 8 + 1, "little")[::step])
                keep = grid.size <= _MOST_ROWS_KEPT
                facts.append(Fact(kind, flavours, place, cache(find) if keep else find, sample))
        _facts[grid] = facts
    return _facts[grid]


def _statements(
    grid: PegGrid,
) -> Iterator[tuple[FactKind, tuple[int, ...], int | None, list[Codes]]]:
    """Each says that the code is in one of some sets, or denies it."""
    counts = list(grid.at_least.values())
    for flavour, (digit, at_least) in enumerate(grid.at_least.items()):
        yield FactKind.ABSENT, (flavour,), None, [at_least[1]]
        yield FactKind.PRESENT, (flavour,), None, [at_least[1]]
        yield FactKind.TWICE, (flavour,), None, [at_least[2]]
        yield FactKind.NOT_TWICE, (flavour,), None, [at_least[2]]
        for place, at in enumerate(grid.at):
            yield FactKind.AT, (flavour,), place, [at[digit]]
            yield FactKind.NOT_AT, (flavour,), place, [at[digit]]
    for one, other in combinations(range(len(counts)), 2):
        yield FactKind.EITHER, (one, other), None, [counts[one][1], counts[other][1]]


def _codes_of(kind: FactKind, sets: Sequence[Codes], every: Codes) -> Codes:
    inside = every & reduce(or_, sets)
    denies = kind in (FactKind.ABSENT, FactKind.NOT_TWICE, FactKind.NOT_AT)
    return every ^ inside if denies else inside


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
        if not any(other.kind < fact.kind and fact.follows_from(other) for other in true)
    ]
    found, groups = [], 0
    for size in range(1, len(rows) + 1):
        groups += comb(len(rows), size)
        if not unproven or groups * max(grid.size, SMALL_GRID) > _MOST_BITS_TRIED:
            break
        for numbers, codes in groups_of(fits, size):
            found += [Deduction(fact, numbers) for fact in unproven if fact.holds_for(codes)]
            unproven = [fact for fact in unproven if not fact.holds_for(codes)]
    # For each row, the codes that fit all those before it.
    before = list(accumulate(fits, and_, initial=grid.every_code))
    return found + [Deduction(fact, _rows_needed(fact, fits, before)) for fact in unproven]


def _rows_needed(fact: Fact, fits: Sequence[Codes], before: Sequence[Codes]) -> tuple[int, ...]:
    """From the last row to the first, drop each that the proof can do without."""
    exceptions, needed = before[0] ^ fact.codes, []
    for at in reversed(range(len(fits))):
        if exceptions & before[at]:
            exceptions &= fits[at]
            needed.append(at + 1)
    return tuple(reversed(needed))
