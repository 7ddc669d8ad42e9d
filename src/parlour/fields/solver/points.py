"""The search for the line with the most points.

Its sweeps are those of `search.py`, but a position also ranks by what it has earned, and is dropped
once it cannot beat the best line so far. That is often enough for a sweep of every move to finish.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from parlour.fields import scoring
from parlour.fields.board import Board, Path
from parlour.fields.solver.messages import (
    BEAM_WIDTH,
    EVERY_MOVE,
    GREED,
    MOST_POSITIONS,
    QUOTA,
    SALT,
    TO_BEAT,
    WIDEST,
)
from parlour.fields.solver.search import Patience, for_seconds, sweep

# With little greed a sweep is likelier to clear the board, and with much to find a rare long path.
GREEDS = (8, 4, 12, 6, 20)
FIRST_WIDTH, GROWTH = 4, 1.6
MOST_QUOTA = 12
# A proof is tried with this many times the beam's width.
PROOF_WIDTH = 32


@dataclass(frozen=True)
class Line:
    paths: list[list[str]]
    # For the paths, and for the clear if they make one.
    points: int
    # Cells left after the paths.
    left: int
    # True if no line earns more.
    proven: bool = False

    @classmethod
    def of(cls, board: Board, paths: Sequence[Path]) -> "Line":
        left = board.left - sum(map(len, paths))
        return cls([list(path) for path in paths], scoring.of_line(board, paths), left)


def best_line(board: Board, seconds: float = 1.0) -> Line:
    """The line with the most points, of those found in the time."""
    return improve(board, [], for_seconds(seconds))


def improve(board: Board, known: Sequence[Path], patience: Patience) -> Line:
    """The known line, unless the search finds one with more points."""
    best = Line.of(board, known)
    if not board.has_move():
        return replace(best, proven=True)
    failed_proof = None
    for how in _sweeps(board):
        how[TO_BEAT] = best.points
        is_proof = how[QUOTA] == EVERY_MOVE
        if is_proof and failed_proof == (how[BEAM_WIDTH], best.points):
            continue
        # With no line to show yet, a sweep always ends.
        swept = sweep(board, how, patience if best.paths else None)
        if swept is None:
            break
        if (found := Line.of(board, swept.paths)).points > best.points:
            best = found
        if best.points == swept.ceiling or (is_proof and not swept.crowded):
            return replace(best, proven=True)
        if is_proof:
            failed_proof = how[BEAM_WIDTH], how[TO_BEAT]
    return best


def _sweeps(board: Board) -> Iterator[dict[int, int]]:
    """Ever wider beams, with a try at a proof after every second one."""
    width = float(FIRST_WIDTH)
    for salt in count():
        greed, quota = GREEDS[salt % len(GREEDS)], min(2 + salt // 2, MOST_QUOTA)
        yield {BEAM_WIDTH: int(width), QUOTA: quota, GREED: greed, SALT: salt}
        if salt % 2:
            yield {BEAM_WIDTH: min(PROOF_WIDTH * int(width), WIDEST), QUOTA: EVERY_MOVE, GREED: 1}
        width = min(width * GROWTH, WIDEST, MOST_POSITIONS / board.left)
