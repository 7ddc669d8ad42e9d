"""Beam search, widened sweep by sweep until the board is solved or the time is up.

Positions compete only with those that have as many cells left. Now and then a sweep tries every
move instead. If it has room for every position, its result is proven.
"""

import math
import struct
import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from parlour import kernels
from parlour.core.text import t
from parlour.fields.board import COLOURS, EMPTY, MAX_SIZE, Board
from parlour.fields.solver import messages
from parlour.fields.solver.messages import EVERY_MOVE, MOST_POSITIONS, PLANES, WIDEST
from parlour.fields.solver.tracing import trace
from parlour.refusal import Malformed, quote

KERNEL = "parlour.fields.solver.kernels"
BLOCK_SIZE = 33 * 2**20
# Many narrow sweeps that differ find a clear sooner than a few wide ones.
GROWTH = 1.2
# A proof is tried with this many times the beam's width: one that fails, fails early.
PROOF_WIDTH = 128
# The clock is read after trying this many moves, which takes a few milliseconds.
WORK_PER_GLANCE = 20_000

# Asked at each glance: whether the search may go on.
Patience = Callable[[], bool]

_MASK = struct.Struct(f"{MAX_SIZE}H")
_idle: list[kernels.Kernel] = []


@dataclass(frozen=True)
class Result:
    paths: list[list[str]]
    # Cells left after the paths.
    left: int
    # True if no play leaves fewer.
    proven: bool


class Swept(NamedTuple):
    """What one sweep found."""

    # Each as the rows that it takes from each column, in bits.
    moves: list[Sequence[int]]
    left: int
    # From the start.
    stranded: int
    # Whether it had to pass over a position.
    crowded: bool
    # No line earns more points than this.
    ceiling: int = 0

    @property
    def paths(self) -> list[list[str]]:
        return list(map(_path, self.moves))


def solve(board: Board, seconds: float = 1.0) -> Result:
    """The play that leaves the fewest cells, of those found in the time."""
    return _search(board, for_seconds(seconds), good_enough=board.left)


def find_clear(board: Board, seconds: float) -> Result:
    """Quicker than `solve` to find a clear or rule it out, as it drops each hopeless position.

    Without a clear the paths mean nothing, and `proven` says only that there is none.
    """
    return _search(board, for_seconds(seconds), good_enough=0)


def for_seconds(seconds: float) -> Patience:
    if not isinstance(seconds, int | float) or not 0 <= seconds < math.inf:
        raise Malformed(t("{value} is not a number of seconds.", value=quote(seconds)))
    warm_up()
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline


def for_glances(glances: int) -> Patience:
    """A fixed amount of work, with which a search finds the same on any machine."""
    taken = count()
    return lambda: next(taken) < glances


@cache
def warm_up() -> None:
    """Load the kernel, so that no search has to spend its own time on that."""
    _search(Board.parse("AAAA"), for_glances(0), good_enough=0)


def _search(board: Board, patience: Patience, good_enough: int) -> Result:
    best, proven = Swept([], board.left, 0, False), not board.has_move()
    salt, width, quota = 0, 1.0, 1
    proof_width, proof_due, unproven = PROOF_WIDTH, False, None
    while not proven:
        to_beat = min(best.left, good_enough + 1)
        how = {
            messages.BEAM_WIDTH: proof_width if proof_due else int(width),
            messages.QUOTA: EVERY_MOVE if proof_due else quota,
            messages.TO_BEAT: to_beat,
            messages.SALT: salt,
        }
        # The first sweep takes a millisecond, and always ends, so that there is a play to show.
        swept = sweep(board, how, patience if salt else None)
        if swept is None:
            break
        if swept.left < best.left:
            best = swept
        proven = best.left == swept.stranded or swept.stranded > good_enough
        if proof_due:
            proven |= not swept.crowded
            # The widest proof is tried again only when there is less to prove.
            unproven = to_beat if proof_width == WIDEST else None
            proof_width, proof_due = min(4 * proof_width, WIDEST), False
        elif swept.crowded:
            width = min(width * GROWTH, WIDEST, MOST_POSITIONS / board.left)
            proof_due = PROOF_WIDTH * width >= proof_width and unproven != to_beat
        else:
            quota, proof_due = min(2 * quota, WIDEST), unproven != to_beat
        salt += 1
    return Result(best.paths, best.left, proven)


def sweep(board: Board, how: dict[int, int], patience: Patience | None) -> Swept | None:
    """None if the patience ran out first."""
    planes = _planes(board)
    message = array("q", [how.get(word, 0) for word in range(messages.WORDS)])
    message.frombytes(planes.ljust(messages.MASKS * _MASK.size, b"\0"))
    with _kernel() as kernel:
        while message[messages.STAGE] in (messages.NEW, messages.UNDER_WAY):
            if patience and not patience():
                return None
            message[kernels.WORK_LEFT] = WORK_PER_GLANCE
            message = array("q", kernel.run("advance", message.tobytes()))
    masks = message[messages.WORDS :].tobytes()[len(planes) :]
    moves: list[Sequence[int]] = [mask for mask in _MASK.iter_unpack(masks) if any(mask)]
    left = board.left - int.from_bytes(masks).bit_count()
    stranded, crowded = message[messages.STRANDED], bool(message[messages.CROWDED])
    return Swept(moves[::-1], left, stranded, crowded, message[messages.CEILING])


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


@lru_cache(maxsize=1)
def _planes(board: Board) -> bytes:
    masks, columns = [], [*board.columns, *EMPTY * (MAX_SIZE - board.width)]
    for plane in range(PLANES):
        bit = {ord(mark): str(number >> plane & 1) for number, mark in enumerate(EMPTY + COLOURS)}
        masks.append(_MASK.pack(*(int(column[::-1].translate(bit), 2) for column in columns)))
    return b"".join(masks)


def _path(move: Sequence[int]) -> list[str]:
    path = trace([(x, y) for x, rows in enumerate(move) for y in range(MAX_SIZE) if rows >> y & 1])
    assert path, "the kernels list only sets that a path runs through"
    return path
