"""Groups of one colour and the paths through them, as the bits of Python integers.

Each column takes one bit more than it is high, so that no column's top touches the next one's foot.
"""

from collections.abc import Iterator
from functools import lru_cache

from parlour.fields.board import COLOURS, EMPTY, LONGEST, SHORTEST, Board, Cell

_ONLY = {
    colour: str.maketrans({mark: str(int(mark == colour)) for mark in COLOURS + EMPTY})
    for colour in COLOURS
}


def groups(board: Board) -> Iterator[int]:
    """The groups that are large enough for a path, though they may hold none."""
    step = board.height + 1
    marks = EMPTY.join(board.columns)[::-1]
    for table in _ONLY.values():
        rest = int(marks.translate(table), 2)
        rest &= _beside(rest, step)
        while rest:
            group = rest & -rest
            while (grown := group | _beside(group, step) & rest) != group:
                group = grown
            rest ^= group
            if group.bit_count() >= SHORTEST:
                yield group


def largest_sets(board: Board) -> list[int]:
    """Every largest set of cells that one path removes, in a fixed order."""
    most = SHORTEST
    found: list[int] = []
    for group in sorted(groups(board), key=int.bit_count, reverse=True):
        if group.bit_count() < most:
            break
        for cells in largest_sets_in(group, board.height):
            if cells.bit_count() > most:
                most, found = cells.bit_count(), []
            if cells.bit_count() == most:
                found.append(cells)
    return found


def largest_sets_in(group: int, height: int) -> list[int]:
    """The same for one group. A group keeps its shape for many moves, wherever it falls."""
    shift = (group & -group).bit_length() - 1
    return [cells << shift for cells in _largest_in(group >> shift, height + 1)]


def without(board: Board, cells: int) -> Board:
    """The board after those cells have vanished and the rest have fallen."""
    columns = list(board.columns)
    for x, y in reversed(cells_of(cells, board.height)):
        columns[x] = columns[x][:y] + columns[x][y + 1 :] + EMPTY
    return Board(tuple(columns))


def cells_of(cells: int, height: int) -> list[Cell]:
    return [divmod(bit.bit_length() - 1, height + 1) for bit in _bits(cells)]


@lru_cache(maxsize=2048)
def _largest_in(group: int, step: int) -> tuple[int, ...]:
    # Each set of cells, with the cells at which a path through it can end.
    paths = {bit: bit for bit in _bits(group)}
    for _ in range(LONGEST - 1):
        longer: dict[int, int] = {}
        for cells, ends in paths.items():
            steps = _beside(ends, step) & (group ^ cells)
            while steps:
                bit = steps & -steps
                steps ^= bit
                longer[cells | bit] = longer.get(cells | bit, 0) | bit
        if not longer:
            break
        paths = longer
    return tuple(sorted(cells for cells in paths if cells.bit_count() >= SHORTEST))


def _beside(cells: int, step: int) -> int:
    return cells << 1 | cells >> 1 | cells << step | cells >> step


def _bits(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1
