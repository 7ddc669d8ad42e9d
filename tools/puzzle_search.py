"""Exhaustive search on small boards: what clears them, and which idea that takes."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from parlour.fields import groups, reasons
from parlour.fields.board import CELLS, SHORTEST, Board, cell_name
from parlour.fields.building import Solution, build
from parlour.fields.chance import Chance
from parlour.fields.levels import Stage
from parlour.fields.reasons import Idea

REMEMBERED = 20_000


class Option(NamedTuple):
    """A move that is open to a player, and all that can be seen of it at a glance."""

    path: list[str]
    after: Board
    # How many of its colour are left in its stretch of columns.
    leaves: int
    strands: bool
    # Whether no path in its group is longer.
    whole: bool


def candidate(size: int, colours: int, number: int) -> Board:
    stage = Stage(range(0), size, colours, 0)
    return build(stage, SHORTEST, Chance(100 * number + 10 * size + colours), tidy_starts=0)[0]


@lru_cache(REMEMBERED)
def options(board: Board) -> list[Option]:
    """Longest first."""
    whole = {s for g in groups.groups(board) for s in groups.largest_sets_in(g, board.height)}
    found = []
    for path in sorted(board.moves(), key=len, reverse=True):
        cells = [CELLS[name] for name in path]
        bits, (x, y) = groups.bits_of(cells, board.height), cells[0]
        stretch = next(s for s in board.stretches(board.columns[x][y]) if (x, y) in s)
        after = groups.without(board, bits)
        leaves = len(stretch) - len(path)
        strands = 0 < leaves < SHORTEST or bool(after.stranded())
        found.append(Option(path, after, leaves, strands, bits in whole))
    return found


@lru_cache(REMEMBERED)
def solution(board: Board, whole_only: bool = False) -> Solution | None:
    """Of all the ways to a clear, the one that takes the longest paths first."""
    if not board.left:
        return []
    for option in options(board):
        if not option.strands and (option.whole or not whole_only):
            rest = solution(option.after, whole_only)
            if rest is not None:
                return [option.path, *rest]
    return None


class Habit(NamedTuple):
    """A player who takes a longest path among those that it allows itself."""

    allows: Callable[[Option], bool]

    def picks(self, board: Board) -> list[Option]:
        allowed = [option for option in options(board) if self.allows(option)]
        return [option for option in allowed if len(option.path) == len(allowed[0].path)]

    def outcomes(self, board: Board) -> set[bool]:
        """Whether it clears the board, over every way of breaking its ties."""
        ends = [{False} if o.strands else self.outcomes(o.after) for o in self.picks(board)]
        return set().union(*ends) or {not board.left}


PLAIN = Habit(lambda option: True)
COUNTING = Habit(lambda option: not 0 < option.leaves < SHORTEST)
CAREFUL = Habit(lambda option: not option.strands)


# The player who knows all the ideas before this one, and whom its puzzles defeat.
DEFEATED = {
    Idea.PATHS: PLAIN,
    Idea.FALLS: PLAIN,
    Idea.ORDER: PLAIN,
    Idea.FOUR: PLAIN,
    Idea.BRIDGE: COUNTING,
    Idea.SPLIT: CAREFUL,
}


def needs(board: Board, idea: Idea) -> bool:
    """Whether a player without the idea loses for want of it, and one who has it can win."""
    outcomes = DEFEATED[idea].outcomes(board)
    # The second chapter forgives: a lucky tie may win there.
    if False not in outcomes or (True in outcomes and idea != Idea.FALLS):
        return False
    slips = list(_slips(DEFEATED[idea], board))
    match idea:
        case Idea.PATHS:
            enough = all(_clears_by_groups(option.after) for _, option in slips)
        case Idea.FOUR:
            enough = COUNTING.outcomes(board) == {True}
        case Idea.BRIDGE:
            enough = CAREFUL.outcomes(board) == {True}
        case Idea.SPLIT:
            enough = solution(board, whole_only=True) is None
        case _:
            enough = solution(board, whole_only=True) is not None
    return enough and all(
        reasons.missed_by(before, option.path, solution(before) or []) == idea
        for before, option in slips
    )


def shows(board: Board, idea: Idea) -> list[str]:
    """On a board without traps, the cells that cannot go until the idea is seen at work."""
    if PLAIN.outcomes(board) != {True}:
        return []
    found = list(groups.groups(board))
    knots = sum(group for group in found if not groups.largest_sets_in(group, board.height))
    everywhere = product(range(board.width), range(board.height))
    scattered = groups.bits_of(everywhere, board.height) - sum(found)
    if idea == Idea.FALLS and (knots or scattered.bit_count() < SHORTEST):
        return []
    cells = groups.cells_of(knots if idea == Idea.PATHS else scattered, board.height)
    return [cell_name(cell) for cell in cells]


@lru_cache(REMEMBERED)
def clear_rate(board: Board, foresight: float) -> float:
    """The exact chance of a clear for a model of a person.

    Each cell more makes a path twice as tempting, and stopping short seldom comes to mind. With
    the chance `foresight` the player sees that a move loses; with twice those odds if it strands.
    """
    wins = tempting = 0.0
    for option in options(board):
        weight = 2.0 ** len(option.path) / (1 if option.whole else 50)
        if option.strands:
            weight *= (1 - foresight) / (1 + foresight)
        elif solution(option.after) is None:
            weight *= 1 - foresight
        else:
            wins += weight * clear_rate(option.after, foresight)
        tempting += weight
    return wins / tempting if tempting else float(not board.left)


def _slips(habit: Habit, board: Board) -> Iterator[tuple[Board, Option]]:
    """Each move with which it can lose the clear, and the board before that."""
    for option in habit.picks(board):
        if not option.strands and solution(option.after) is not None:
            yield from _slips(habit, option.after)
        else:
            yield board, option


def _clears_by_groups(board: Board) -> bool:
    """As a player believes who takes every group for a path."""
    afters = (groups.without(board, group) for group in groups.groups(board))
    return not board.left or any(map(_clears_by_groups, afters))
