"""Beam search, widened pass by pass until the board is solved or the time is up.

Positions compete only with those that have as many cells left. A pass that had room for every
position was an exhaustive search, so its result is proven.
"""

import math
import time
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from parlour import kernels
from parlour.fields.board import COLOURS, EMPTY, Board
from parlour.fields.solver import messages
from parlour.fields.solver.tracing import trace
from parlour.refusal import Malformed, quote
from parlour.text import t

KERNEL = "parlour.fields.solver.kernels"
BLOCK_SIZE = 44 * 2**20
GROWTH = 3
# The most cells of a group whose paths are listed: in the first pass, and ever.
FIRST_WINDOW, LAST_WINDOW = 13, 20
# The clock is read after this many positions.
WORK_PER_GLANCE = 100

_AS_DIGITS = str.maketrans(EMPTY + COLOURS, "01234567")
_idle: list[kernels.Kernel] = []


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
    """Load the kernel, so that no search has to spend its own time on that."""
    _search(Board.parse("AAAA"), 0, good_enough=0)


def _search(board: Board, seconds: float, good_enough: int) -> Result:
    deadline = time.monotonic() + seconds
    best = Result([], board.left, proven=not board.has_move())
    if best.proven:
        return best
    widest = (BLOCK_SIZE - 9 * 2**20) // ((board.left + 1) * (8 * board.width + 58) + 416)
    width, quota, window, salt = 1, 4, FIRST_WINDOW, 0
    while True:
        started = time.monotonic()
        how = {
            messages.BEAM_WIDTH: width,
            messages.WINDOW: window,
            messages.TO_BEAT: min(best.left, good_enough + 1),
            messages.QUOTA: quota,
            messages.SALT: salt,
        }
        # The first sweep takes milliseconds, and always ends, so that there is a play to show.
        found = _sweep(board, how, deadline if salt else math.inf)
        if found is None:
            return best
        if found[messages.FEWEST] < best.left:
            best = Result(_paths(found), found[messages.FEWEST], proven=False)
        stranded = found[messages.STRANDED]
        if best.left == stranded or stranded > good_enough or found[messages.COMPLETE]:
            return Result(best.paths, best.left, proven=True)
        now = time.monotonic()
        if now >= deadline:
            return best
        if found[messages.CROWDED]:
            # A sweep that is cut short finds nothing, so the last is sized to the time left.
            growth = min(GROWTH, 0.7 * (deadline - now) / max(now - started, 0.002))
            width = max(1, min(int(width * growth), widest))
            quota = 4 + math.isqrt(width)
        else:
            quota = min(quota * 8, 1 << LAST_WINDOW)
        if not found[messages.CROWDED] or salt % 3 == 2:
            window = min(window + 1, LAST_WINDOW)
        salt += 1


def _sweep(board: Board, how: dict[int, int], deadline: float) -> Sequence[int] | None:
    """The kernel's last message, or None if the time ran out first."""
    given = {messages.CELLS: board.left, messages.COLUMNS: board.width, **how}
    for x, column in enumerate(board.columns, 1):
        given[messages.BOARD + x] = int(column[::-1].translate(_AS_DIGITS), 16)
    message = array("q", [given.get(word, 0) for word in range(messages.WORDS)])
    with _kernel() as kernel:
        while message[messages.STAGE] != messages.FINISHED:
            if time.monotonic() >= deadline:
                return None
            message[kernels.WORK_LEFT] = WORK_PER_GLANCE
            message = array("q", kernel.run("advance", message.tobytes()))
    return message


@contextmanager
def _kernel() -> Iterator[kernels.Kernel]:
    """One that no other thread is using."""
    try:
        kernel = _idle.pop()
    except IndexError:
        kernel = kernels.start(KERNEL, BLOCK_SIZE)
    try:
        yield kernel
    finally:
        _idle.append(kernel)


def _paths(message: Sequence[int]) -> list[list[str]]:
    paths = []
    for is_move, cells in groupby(message[messages.MOVES :], bool):
        if is_move:
            path = trace([(cell // 32 - 1, cell % 32) for cell in cells])
            assert path, "the kernels list only sets that a path runs through"
            paths.append(path)
    return paths[::-1]
