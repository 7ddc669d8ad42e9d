"""Asks the kernels for best guesses, and limits their work."""

from array import array
from functools import lru_cache
from itertools import chain, permutations
from math import factorial
from typing import NamedTuple

from parlour import kernels
from parlour.core.text import t
from parlour.icecream.coach import messages
from parlour.icecream.coach.messages import ENDLESS
from parlour.icecream.coach.peg_grid import Codes, PegGrid, first_in
from parlour.icecream.rules import DIGITS
from parlour.kernels import WORK_LEFT
from parlour.refusal import TooLarge

KERNEL = "parlour.icecream.coach.kernels"
# Work is counted in steps of about a nanosecond, not by a clock, so that advice is the same on
# every machine. Openings get more, as they are searched only once.
WORK_IN_PLAY = 60_000_000
WORK_FOR_OPENING = 200_000_000
_UNLIMITED = 2**62
# In bytes: enough for all of `memory.Search` but a byte for each reply and the sets remembered.
_SCRATCH = 3 * 2**20


class Weighed(NamedTuple):
    guess: str
    # The tries to come, this one included, summed over the codes.
    total: int
    # If False, the total is an estimate from above, and a “best” guess only a good one.
    exact: bool


class Engine:
    """A running kernel, which has worked out the pegs for every code and guess of a grid."""

    def __init__(self, grid: PegGrid, slots: int = 2**15) -> None:
        """It remembers that many sets during a search: a power of two."""
        rules, codes, guesses = grid.rules, len(grid.codes), len(grid.guesses)
        self._grid = grid
        self._kernel = kernels.start(KERNEL, codes * guesses + 16 * slots + _SCRATCH)
        self._sizes = {
            messages.LENGTH: rules.length,
            messages.FLAVOURS: rules.flavours,
            messages.BY_PLACE: rules.positional,
            messages.CODES: codes,
            messages.GUESSES: guesses,
            messages.SHUFFLES: factorial(rules.length),
            messages.SLOTS: slots,
        }
        from_zero = bytes.maketrans(rules.digits.encode(), bytes(range(rules.flavours)))
        flavours = "".join(grid.guesses).encode().translate(from_zero)
        self._run("tabulate", {}, flavours + bytes(chain(*permutations(range(rules.length)))))

    def within(self, work: int, codes: Codes, rows: int = ENDLESS) -> Weighed:
        """The best guess if that much work finds it, or else an estimate."""
        exact = self._search(work, codes, rows, ENDLESS)
        # An estimate is the total of always taking the best-bounded guess, so play can achieve it.
        return exact or _finished(self._search(_UNLIMITED, codes, rows, breadth=1))

    def in_full(self) -> Weighed:
        """The best opening, however long it takes."""
        return _finished(self._search(_UNLIMITED, self._grid.every_code, ENDLESS, ENDLESS))

    def _search(self, work: int, codes: Codes, rows: int, breadth: int) -> Weighed | None:
        question = {WORK_LEFT: work, messages.ROWS: min(rows, ENDLESS), messages.BREADTH: breadth}
        bits = codes.to_bytes(len(self._grid.codes) // 8 + 1, "little")
        answer = self._run("find_best", question, bits)
        if answer[WORK_LEFT] < 0:
            return None
        guess = self._grid.text(answer[messages.BEST_GUESS])
        return Weighed(guess, answer[messages.TOTAL], breadth == ENDLESS)

    def _run(self, entry: str, question: dict[int, int], data: bytes) -> "array[int]":
        given = self._sizes | question
        words = array("q", [given.get(word, 0) for word in range(messages.WORDS)]).tobytes()
        return array("q", self._kernel.run(entry, words + data)[: len(words)])


@lru_cache(maxsize=4096)
def solve(grid: PegGrid, codes: Codes, rows: int = ENDLESS) -> Weighed:
    """A best guess with that many rows left, or a good one if the search runs out of work.

    This is the coach's one measure of play: the total of tries, in which a code that is still
    hidden when the rows run out counts as cracked by one try more.
    """
    count = codes.bit_count()
    if count <= 2 or rows <= 1:
        return Weighed(grid.text(first_in(codes)), 2 * count - 1 if rows else count, True)
    work = WORK_FOR_OPENING if codes == grid.every_code else WORK_IN_PLAY
    return _engine_for(grid).within(work, codes, rows)


def total_with(grid: PegGrid, codes: Codes, guess: str, rows: int) -> Weighed:
    """The same measure for a given guess, with best play after it."""
    if codes == grid.every_code:
        # On an empty board, only how often a guess repeats its flavours matters.
        repeats = sorted(map(guess.count, set(guess)))
        alike = "".join(digit * times for digit, times in zip(DIGITS, repeats, strict=False))
        if (weighed := _total_with(grid, codes, alike, rows)).exact:
            return weighed._replace(guess=guess)
    return _total_with(grid, codes, guess, rows)


@lru_cache(maxsize=256)
def _total_with(grid: PegGrid, codes: Codes, guess: str, rows: int) -> Weighed:
    parts = [solve(grid, part, rows - 1) for part in grid.split(codes, guess)]
    total = codes.bit_count() + sum(part.total for part in parts)
    return Weighed(guess, total, all(part.exact for part in parts))


def solve_in_full(grid: PegGrid) -> Weighed:
    """Search all codes afresh, however long it takes."""
    return Engine(grid, slots=2**21 if len(grid.codes) > 1500 else 2**16).in_full()


def _finished(found: Weighed | None) -> Weighed:
    if found is None:
        raise TooLarge(t("The search went deeper than the coach can follow."))
    return found


_engine_for = lru_cache(maxsize=8)(Engine)
