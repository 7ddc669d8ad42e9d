"""Beam search, widened pass by pass until the board is solved or the time is up.

Positions compete only with those that have as many cells left. A pass that had room for every
position was an exhaustive search, so its result is proven.
"""

import math
import time
from dataclasses import dataclass
from functools import cache

import numpy as np

from parlour.fields.board import COLOURS, EMPTY, LONGEST, SHORTEST, Board
from parlour.fields.solver import kernels
from parlour.fields.solver.tracing import trace
from parlour.refusal import Malformed, quote
from parlour.text import t

BEAM_BYTES = 64 * 2**20
GROWTH = 3
# The most cells of a group whose paths are listed: in the first pass, and ever.
FIRST_WINDOW, LAST_WINDOW = 13, 20
# The clock is read about this often.
GLANCE = 0.002


@dataclass(frozen=True)
class Result:
    paths: list[list[str]]
    # Cells left after the paths.
    left: int
    # True if no play leaves fewer.
    proven: bool


def solve(board: Board, seconds: float = 1.0) -> Result:
    """The play that leaves the fewest cells, of those found in the time."""
    if not isinstance(seconds, int | float) or not 0 <= seconds < math.inf:
        raise Malformed(t("{value} is not a number of seconds.", value=quote(seconds)))
    warm_up()
    return _search(board, seconds, good_enough=board.left)


def find_clear(board: Board, seconds: float) -> Result:
    """Quicker than `solve` to find a clear or rule it out, as it drops each hopeless position.

    Without a clear the paths mean nothing, and `proven` says only that there is none.
    """
    warm_up()
    return _search(board, seconds, good_enough=0)


@cache
def warm_up() -> None:
    """Compile or load the kernels, so that no search has to spend its own time on that."""
    _search(Board.parse("AAAA"), 0, good_enough=0)


def _search(board: Board, seconds: float, good_enough: int) -> Result:
    deadline = time.monotonic() + seconds
    best = Result([], board.left, proven=not board.has_move())
    columns = _pack(board)
    stranded = sum(kernels.stranded(columns, colour + 1) for colour in range(len(COLOURS)))
    if best.proven or stranded > good_enough:
        return Result([], board.left, proven=True)
    width, quota, window, salt = 1, 4, FIRST_WINDOW, 0
    while True:
        started = time.monotonic()
        plan = kernels.Plan(min(best.left, good_enough + 1), quota, salt)
        sweep = _Pass(columns, board.left, stranded, width, window)
        # The first pass takes milliseconds, and always ends, so that there is a play to show.
        finished = sweep.run(plan, deadline if salt else math.inf)
        if finished and sweep.fewest < best.left:
            best = Result(sweep.paths(), sweep.fewest, proven=False)
        if best.left == stranded or (finished and sweep.complete):
            return Result(best.paths, best.left, proven=True)
        now = time.monotonic()
        if now >= deadline:
            return best
        if sweep.crowded:
            # A pass that is cut short finds nothing, so the last is sized to the time left.
            growth = min(GROWTH, 0.7 * (deadline - now) / max(now - started, GLANCE))
            width = max(1, min(int(width * growth), sweep.widest))
            quota = 4 + math.isqrt(width)
        else:
            quota = min(quota * 8, 1 << LAST_WINDOW)
        if not sweep.crowded or salt % 3 == 2:
            window = min(window + 1, LAST_WINDOW)
        salt += 1
        del sweep


class _Pass:
    def __init__(
        self, columns: kernels.Words, left: int, stranded: int, width: int, window: int
    ) -> None:
        self.left, self.stranded, self.width = left, stranded, width
        self.complete = True
        slots = (left + 1, width)
        self.beam = kernels.Beam(
            columns=np.empty((*slots, len(columns)), np.int64),
            stranded=np.empty(slots, np.int16),
            origin=np.empty((*slots, 2), np.int32),
            removed=np.empty((*slots, LONGEST), np.int16),
            used=np.zeros(left + 1, np.int64),
            ranks=np.empty(slots, np.int64),
            slots=np.zeros((LONGEST + 1, 8 * width + 1), np.int32),
        )
        self.scratch = kernels.Scratch(
            child=np.zeros_like(columns),
            masks=np.zeros((kernels.UNGATHERED + 1, len(columns)), np.int64),
            group=np.empty(left, np.int64),
            window=np.empty(window, np.int64),
            neighbours=np.empty(window, np.int64),
            sets=np.empty(1 << window, np.int64),
            ends=np.zeros(1 << window, np.int64),
        )
        self.beam.columns[left, 0], self.beam.stranded[left, 0] = columns, stranded
        self.beam.used[left] = 1

    @property
    def fewest(self) -> int:
        return int(np.flatnonzero(self.beam.used)[0])

    @property
    def crowded(self) -> bool:
        return bool(self.beam.used.max() == self.width)

    @property
    def widest(self) -> int:
        return BEAM_BYTES * self.width // sum(array.nbytes for array in self.beam)

    def run(self, plan: kernels.Plan, deadline: float) -> bool:
        """False if the time ran out first."""
        batch = 1
        for left in range(self.left, SHORTEST - 1, -1):
            first, used = 0, int(self.beam.used[left])
            # Nothing beats leaving only the cells that were stranded from the start.
            while first < used and not self.beam.used[self.stranded]:
                started, stop = time.monotonic(), min(used, first + batch)
                if started >= deadline:
                    return False
                self.complete &= kernels.expand(self.beam, self.scratch, plan, left, first, stop)
                batch = stop - first + 1 if time.monotonic() - started < GLANCE else 1
                first = stop
        return True

    def paths(self) -> list[list[str]]:
        """The moves to a position with the fewest cells."""
        left, slot, paths = self.fewest, 0, []
        while left < self.left:
            before, parent = self.beam.origin[left, slot].tolist()
            cells = self.beam.removed[left, slot, : before - left].tolist()
            path = trace([(cell // 32 - 1, cell % 32) for cell in cells])
            assert path, "the kernels list only sets that a path runs through"
            paths.append(path)
            left, slot = before, parent
        return paths[::-1]


def _pack(board: Board) -> kernels.Words:
    words = [
        sum((EMPTY + COLOURS).index(mark) << 4 * y for y, mark in enumerate(column))
        for column in board.columns
    ]
    return np.array([0, *words, 0], np.int64)
