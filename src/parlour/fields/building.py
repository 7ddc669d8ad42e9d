"""Builds a board by playing backwards: paths are pushed into an empty one until it is full.

Any change to the choices made here changes the board of every seed.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from parlour.fields.board import COLOURS, EMPTY, LONGEST, SHORTEST, Board, Cell, cell_name
from parlour.fields.chance import Chance
from parlour.fields.groups import groups
from parlour.fields.levels import Stage

Solution = list[list[str]]

# Walks tried for one path. In the second half it may be short, or touch its own colour.
WALKS = 24
# Dead ends met before starting afresh.
SETBACKS = 12
# A colour this many cells ahead of the rarest one waits for its next path.
LEAD = 6
LARGEST_GROUP = 14
# Like cells in a straight line. Longer lines make a board of stripes, not of winding paths.
LONGEST_LINE = 5
_LONG_LINE = re.compile(rf"([{COLOURS}])\1{{{LONGEST_LINE}}}")
_NEW = "*"


def build(
    stage: Stage,
    shortest: int,
    chance: Chance,
    accept: Callable[[Board], bool] = lambda board: True,
    tidy_starts: float = math.inf,
) -> tuple[Board, Solution]:
    """A full board and the paths that clear it, as a rule none shorter than `shortest`.

    Every position along the solution is one that `accept` agreed to. Some sizes and colours allow
    no board without slabs or stripes, so after `tidy_starts` any with all the colours will do.
    """
    empty, colours = Board((EMPTY * stage.size,) * stage.size), COLOURS[: stage.colours]
    starts = count()
    while True:
        tidy = next(starts) < tidy_starts
        steps: list[tuple[Board, list[Cell]]] = []
        setbacks = 0
        while setbacks < SETBACKS:
            latest = steps[-1][0] if steps else empty
            for board, path in _pushes(latest, colours, shortest, chance):
                if (_is_tidy if tidy else _is_colourful)(board, colours) and accept(board):
                    steps.append((board, path))
                    if _is_full(board):
                        return board, [list(map(cell_name, path)) for _, path in reversed(steps)]
                    break
            else:
                setbacks += 1
                del steps[-2 - setbacks // 3 :]


def _pushes(
    board: Board, colours: str, shortest: int, chance: Chance
) -> Iterator[tuple[Board, list[Cell]]]:
    """Boards with one path more, which has lifted the cells above it."""
    size, cells = board.height, "".join(board.columns)
    shares = {colour: cells.count(colour) for colour in colours}
    rarest, most = min(shares.values()), 5 * size**2 // (4 * len(colours))
    behind = [colour for colour, share in shares.items() if share < rarest + LEAD]
    all_room = [column.count(EMPTY) for column in board.columns]
    starts = [x for x in range(size) for _ in range(all_room[x])]
    longest = LONGEST
    if missing := list(shares.values()).count(0):
        # On a small board, each colour that is still to come needs room for a path.
        longest = max(SHORTEST, min(LONGEST, len(starts) - SHORTEST * (missing - 1)))
    for attempt in range(WALKS):
        fussy = attempt < WALKS // 2
        least = min(shortest, longest, len(starts)) if fussy else SHORTEST
        room, length = all_room.copy(), least + chance.below(longest - least + 1)
        path = _walk(room, chance.pick(starts), length, chance)
        due = [colour for colour in behind if shares[colour] + len(path) <= most]
        if len(path) < least or not due or not _can_be_filled(room):
            continue
        lifted = list(board.columns)
        for x, y in sorted(path):
            lifted[x] = lifted[x][:y] + _NEW + lifted[x][y:-1]
        around = "".join(lifted[x][y] for cell in path for x, y in _sides(cell, size))
        # A path that touches no cell of its own colour stands out as one group.
        touches, _, colour = min((around.count(c), shares[c], c) for c in due)
        if touches and fussy:
            continue
        yield Board(tuple(column.replace(_NEW, colour) for column in lifted)), path


def _walk(room: list[int], x: int, length: int, chance: Chance) -> list[Cell]:
    """A random path from column `x`, with no gap beneath. It uses up `room`, and may end early."""
    size = len(room)
    steps = [(x, y) for y in range(size - room[x] + 1)]
    path: list[Cell] = []
    while steps and len(path) < length:
        cell = chance.pick(steps)
        path.append(cell)
        room[cell[0]] -= 1
        steps, sideways = [], []
        for step in _sides(cell, size):
            x, y = step
            if 0 < room[x] <= size - y and step not in path:
                steps.append(step)
                if x != cell[0]:
                    sideways.append(step)
        # Sideways counts double: later paths tear rows apart, but seldom columns.
        steps += sideways
    return path


@cache
def _sides(cell: Cell, size: int) -> tuple[Cell, ...]:
    x, y = cell
    sides = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    return tuple((x, y) for x, y in sides if 0 <= x < size and 0 <= y < size)


def _can_be_filled(room: list[int]) -> bool:
    """No path crosses a full column, so each stretch between two needs room for a whole one."""
    stretch = 0
    for cells in (*room, 0):
        if not cells and 0 < stretch < SHORTEST:
            return False
        stretch = stretch + cells if cells else 0
    return True


def _is_full(board: Board) -> bool:
    return board.left == board.width * board.height


def _is_colourful(board: Board, colours: str) -> bool:
    return not _is_full(board) or set("".join(board.columns)) == set(colours)


def _is_tidy(board: Board, colours: str) -> bool:
    if _LONG_LINE.search(" ".join([*board.columns, *board.lines()])):
        return False
    return not _is_full(board) or (_is_fair(board, colours) and _is_lively(board))


def _is_fair(board: Board, colours: str) -> bool:
    """Each colour is within a quarter of an equal share."""
    cells = "".join(board.columns)
    shares = [cells.count(colour) for colour in colours]
    return all(4 * abs(share * len(colours) - len(cells)) <= len(cells) for share in shares)


def _is_lively(board: Board) -> bool:
    """No slabs or stripes, and some stray cells that only falling can bring together."""
    sizes = [group.bit_count() for group in groups(board)]
    strays = board.left - sum(sizes)
    striped = _joints(board.columns) > 3 * _joints(board.lines())
    return max(sizes) <= LARGEST_GROUP and strays >= SHORTEST and not striped


def _joints(lines: Sequence[str]) -> int:
    return sum(a == b for line in lines for a, b in pairwise(line))
