"""A board's par, and where a game fell short of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from parlour import fields
from parlour.fields import pars, scoring
from parlour.fields.board import Board, Path
from parlour.fields.levels import LEVELS
from parlour.fields.solver import lines
from parlour.fields.solver.points import Line, improve
from parlour.fields.solver.search import Patience, for_glances, for_seconds

# To change these or the search is to change the par of boards that have been played.
PAR_GLANCES = 100
# For each position of a game that is reviewed.
REVIEW_GLANCES = 30


class Slip(NamedTuple):
    """A move after which fewer points were found than before it."""

    # From 0.
    move: int
    # The best lines known that begin with the moves before it, and with that move too.
    before: Line
    after: Line

    @property
    def cost(self) -> int:
        return self.before.points - self.after.points


def par_line(board: Board, dealt: Sequence[Path]) -> Line:
    """The same on any machine, and no worse than the dealer's line."""
    if level := _journey().get(board):
        par = pars.of_level(level)
        return replace(Line.of(board, [p.split() for p in par["line"]]), proven=par["proven"])
    return _searched(board, tuple(map(tuple, dealt)))


def best_after_each(start: Board, played: Sequence[Path], par: Line, seconds: float) -> list[Line]:
    """For each number of the moves played, the best line known that begins with them.

    Each is a whole line from the start, and earns at least as much as the next.
    """
    positions = list(accumulate(played, Board.remove, initial=start))
    on_par = {
        board: par.paths[done:]
        for done, board in enumerate(accumulate(par.paths, Board.remove, initial=start))
    }
    found: list[Line] = []
    for done, board in reversed(list(enumerate(positions))):
        known = [
            found[-1].paths[done:] if found else [],
            on_par.get(board) or lines.reorder(start, par.paths, played[:done]) or [],
        ]
        rest = max(known, key=lambda paths: scoring.of_line(board, paths))
        # The search for par has had far longer at the start.
        if done:
            rest = improve(board, rest, _briefly(seconds / len(played))).paths
        found.append(Line.of(start, [*played[:done], *rest]))
    return found[::-1]


def worst_slip(best: Sequence[Line]) -> Slip | None:
    """Of lines from `best_after_each`. The earliest, if several cost as much."""
    slips = (Slip(move, best[move], best[move + 1]) for move in range(len(best) - 1))
    return max((slip for slip in slips if slip.cost), key=lambda slip: slip.cost, default=None)


def _briefly(seconds: float) -> Patience:
    work, clock = for_glances(REVIEW_GLANCES), for_seconds(seconds)
    return lambda: work() and clock()


@cache
def _journey() -> dict[Board, int]:
    return {fields.journey(level).board: level for level in LEVELS}


# A class asks about one board all at once.
@lru_cache(maxsize=64)
def _searched(board: Board, dealt: tuple[Path, ...]) -> Line:
    return improve(board, dealt, for_glances(PAR_GLANCES))
