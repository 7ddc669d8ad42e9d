"""Runs the kernels: sets up their memory, limits their work and reads their results."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from parlour.icecream.coach import kernels
from parlour.icecream.coach.kernels import BEST_GUESS, MAX_DEPTH, WORK_LEFT, Search
from parlour.icecream.coach.kernels import ENDLESS as ENDLESS
from parlour.icecream.coach.lanes import LANES
from parlour.icecream.coach.table import Codes, Table, aligned
from parlour.refusal import TooLarge
from parlour.text import t

# Work is counted in steps of about a nanosecond, not by a clock, so that advice is the same on
# every machine. Openings get more, as they are searched only once.
WORK_IN_PLAY = 60_000_000
WORK_FOR_OPENING = 200_000_000
_UNLIMITED = 2**62


class Solution(NamedTuple):
    guess: int
    total: int
    exact: bool


def solve(table: Table, codes: Codes, rows: int = ENDLESS) -> Solution:
    """A best guess with that many rows left, or a good one if the search runs out of work.

    This is the coach's one measure of play: the total of tries, in which a code that is still
    hidden when the rows run out counts as cracked by one try more.
    """
    if rows == 0:
        return Solution(int(codes[0]), len(codes), True)
    if len(codes) <= 2 or rows == 1:
        return Solution(int(codes[0]), 2 * len(codes) - 1, True)
    if len(codes) == len(table.codes):
        return _opening(table, rows)
    return solve_within(table, codes, WORK_IN_PLAY, rows)


@lru_cache(maxsize=64)
def _opening(table: Table, rows: int) -> Solution:
    return solve_within(table, table.codes, WORK_FOR_OPENING, rows)


def solve_within(table: Table, codes: Codes, work: int, rows: int = ENDLESS) -> Solution:
    exact = _run(_prepare(table, work, rows), codes)
    # An estimate is the total of always taking the best-bounded guess, so play can achieve it.
    return exact or _finished(_run(_prepare(table, _UNLIMITED, rows, breadth=1), codes))


def solve_in_full(table: Table) -> Solution:
    """Search all codes, however long it takes. A thread does it, so that Ctrl-C is heard."""
    search = _prepare(table, _UNLIMITED, slots=2**21 if len(table.codes) > 1500 else 2**16)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(_run, search, table.codes)
        try:
            return _finished(running.result())
        finally:
            # The kernel also writes this field, so once may not be enough.
            while not running.done():
                search.status[WORK_LEFT] = -1
                wait([running], 0.01)


def _finished(solution: Solution | None) -> Solution:
    if solution is None:
        raise TooLarge(t("The search went deeper than the coach can follow."))
    return solution


def _run(search: Search, codes: Codes) -> Solution | None:
    key = int(search.keys[codes].sum())
    total = kernels.solve(search, codes, key, ENDLESS, search.reply_count - 1, 0)
    if search.status[WORK_LEFT] < 0:
        return None
    return Solution(int(search.status[BEST_GUESS]), total, search.breadth == ENDLESS)


def _prepare(
    table: Table, work: int, rows: int = ENDLESS, breadth: int = ENDLESS, slots: int = 2**15
) -> Search:
    rules, guesses = table.rules, len(table.numbers)
    codes, width = table.replies.shape
    shuffles = np.array(list(permutations(range(rules.length))), np.uint8)
    most_symmetries = len(shuffles) + rules.flavours
    return Search(
        replies=table.replies,
        flavours=table.flavours,
        numbers=table.numbers,
        flavour_count=rules.flavours,
        reply_count=table.reply_count,
        breadth=breadth,
        rows=min(rows, ENDLESS),
        status=np.array([work, 0, 0], np.int64),
        keys=np.random.default_rng(0).integers(-(2**63), 2**63, len(table.codes), np.int64),
        known=np.zeros(2 * slots, np.int64),
        codes=np.empty((MAX_DEPTH, codes), np.uint16),
        bounds=np.empty((MAX_DEPTH, width), np.uint16),
        order=np.empty((MAX_DEPTH, 2 * guesses), np.uint16),
        parts=np.empty((MAX_DEPTH, len(kernels.PART_FIELDS), table.reply_count), np.int64),
        symmetries=np.empty((MAX_DEPTH, most_symmetries, rules.length + rules.flavours), np.uint8),
        shuffles=shuffles,
        tile=aligned(codes, LANES).ravel(),
        fans=np.empty(width, np.uint16),
        tally=np.empty(max(guesses, kernels.ORDER_BUCKETS + 1), np.int32),
    )
