"""Which codes give which pegs."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import pairwise
from typing import Any, TypeVar, cast

from parlour.icecream.rules import BEIGE, BROWN, NO_PEG, Row, Rules

# A set of codes. It has a bit for every row of the flavours, in order.
Codes = int
Function = TypeVar("Function", bound=Callable[..., Any])

# Up to this many rows, a set of codes is so small that its cost can be ignored.
SMALL_GRID = 4096


def remembered(function: Function) -> Function:
    """Keep the latest results with the grid that comes first in the arguments, and goes with it."""

    @wraps(function)
    def recall(grid: "PegGrid", *arguments: Hashable) -> object:
        memory, key = grid.memory, (function, *arguments)
        if (result := memory.pop(key, None)) is None:
            result = function(grid, *arguments)
        memory[key] = result
        if len(memory) > grid.room:
            memory.pop(next(iter(memory)), None)
        return result

    return cast(Function, recall)


class PegGrid:
    """It lists no rows, as there may be a million. A row's number is its place in their order."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.size: int = rules.flavours**rules.length
        self.every_row: Codes = (1 << self.size) - 1
        # For `remembered`. Each entry holds about one set, so together they take up to 8 MB.
        self.memory: dict[Hashable, object] = {}
        self.room = min(4096, 2**26 // self.size)
        # at[place][digit]: the rows with that flavour there.
        self.at = [self._by_flavour(place) for place in range(rules.length)]
        # at_least[digit][count]: the rows with that many of the flavour, or more.
        self.at_least = {
            digit: self.tally([place[digit] for place in self.at]) for digit in rules.digits
        }
        with_flavours = self.tally([at_least[1] for at_least in self.at_least.values()])
        fewest = {"none": rules.length, "pair": rules.length - 1, "any": 0}[rules.repeats]
        self.every_code = with_flavours[fewest]

    def _by_flavour(self, place: int) -> dict[str, Codes]:
        run = self.size // self.rules.flavours ** (place + 1)
        first, period = (1 << run) - 1, run * self.rules.flavours
        while period < self.size:
            first, period = first | first << period, 2 * period
        first &= self.every_row
        return {digit: first << flavour * run for flavour, digit in enumerate(self.rules.digits)}

    def number(self, row: str) -> int:
        number = 0
        for digit in row:
            number = number * self.rules.flavours + self.rules.digits.index(digit)
        return number

    def text(self, number: int) -> str:
        digits, base = self.rules.digits, self.rules.flavours
        return "".join(digits[number // base**at % base] for at in range(self.rules.length))[::-1]

    def only(self, row: str) -> Codes:
        return 1 << self.number(row)

    def holds(self, codes: Codes, guess: str) -> bool:
        return bool(codes & self.only(guess))

    def first(self, codes: Codes) -> str:
        return self.text((codes & -codes).bit_length() - 1)

    def nth(self, codes: Codes, index: int) -> str:
        """Counted from 0."""
        number, width = 0, self.size
        while width > 1:
            width = (width + 1) // 2
            lower = codes & (1 << width) - 1
            if index < (count := lower.bit_count()):
                codes = lower
            else:
                codes, index, number = codes >> width, index - count, number + width
        return self.text(number)

    def fits(self, *rows: Row) -> Codes:
        """The codes that would have given all these rows their pegs."""
        codes = self.every_code
        for row in rows:
            codes &= self.agreeing(row)
        return codes

    @remembered
    def agreeing(self, row: Row) -> Codes:
        """The same for one row, as if a code could repeat any flavour."""
        if self.rules.positional:
            return self._by_place(row)
        browns, pegs = row.pegs.count(BROWN), len(row.pegs.replace(NO_PEG, ""))
        placed, shared = self._pooled(row.guess)
        return (placed[browns] ^ placed[browns + 1]) & (shared[pegs] ^ shared[pegs + 1])

    def by_pegs(self, codes: Codes, guess: str) -> Iterator[tuple[str, Codes]]:
        """The codes by the pegs that they give a guess."""
        if self.rules.positional:
            tallies = [self.tally([at[digit]]) for at, digit in zip(self.at, guess, strict=True)]
            tallies += [[*self.at_least[d][: guess.count(d) + 1], 0] for d in sorted(set(guess))]
        else:
            tallies = list(self._pooled(guess))
        kinds = [[wider ^ narrower for wider, narrower in pairwise(tally)] for tally in tallies]
        for part in _refine(codes, kinds):
            yield self.rules.pegs(self.first(part), guess), part

    def split(self, codes: Codes, guess: str) -> Iterator[Codes]:
        """The same without the pegs, and without the code that the guess cracks."""
        return (part for _, part in self.by_pegs(codes & ~self.only(guess), guess))

    def _pooled(self, guess: str) -> tuple[list[Codes], list[Codes]]:
        """Tallies of the browns, and of all the pegs."""
        placed = [place[digit] for place, digit in zip(self.at, guess, strict=True)]
        shared = [self.at_least[d][guess.count(d, 0, end)] for end, d in enumerate(guess, 1)]
        return self.tally(placed), self.tally(shared)

    def _by_place(self, row: Row) -> Codes:
        codes, scoops = self.every_row, list(zip(*row, strict=True))
        for place, (digit, peg) in enumerate(scoops):
            # Beige pegs are given from the left.
            if peg == BEIGE and (digit, NO_PEG) in scoops[:place]:
                return 0
            earned = row.guess.count(digit) - scoops.count((digit, NO_PEG))
            codes &= self.at[place][digit] if peg == BROWN else ~self.at[place][digit]
            codes &= self.at_least[digit][earned]
            if peg == NO_PEG:
                codes &= ~self.at_least[digit][earned + 1]
        return codes

    def tally(self, sets: Sequence[Codes]) -> list[Codes]:
        """The rows that are in at least 0, 1, 2… of the sets. The last is empty."""
        tally = [self.every_row] + [0] * (len(sets) + 1)
        for counted, codes in enumerate(sets, 1):
            for count in range(counted, 0, -1):
                tally[count] |= tally[count - 1] & codes
        return tally


_small_grid, _large_grid = lru_cache(maxsize=8)(PegGrid), lru_cache(maxsize=2)(PegGrid)


def grid_for(rules: Rules) -> PegGrid:
    """The largest take 25 MB with all that they remember, so few of those are kept."""
    return (_large_grid if rules.flavours**rules.length > 2**16 else _small_grid)(rules)


def _refine(codes: Codes, kinds: Sequence[Sequence[Codes]]) -> Iterator[Codes]:
    """The codes that are alike in every way. Each way sorts all rows into some kinds."""
    if codes and kinds:
        for kind in kinds[0]:
            yield from _refine(codes & kind, kinds[1:])
    elif codes:
        yield codes
