"""Groups of one colour and the paths through them, as the bits of Python integers.

Each column takes one bit more than it is high, so that no column's top touches the next one's foot.
"""

from collections.abc import Iterable, Iterator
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
    for colour, table in _ONLY.items():
        if colour in marks:
            yield from _groups_among(int(marks.translate(table), 2), step)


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
    step = board.height + 1
    while cells:
        highest = cells.bit_length() - 1
        cells ^= 1 << highest
        x, y = divmod(highest, step)
        columns[x] = columns[x][:y] + columns[x][y + 1 :] + EMPTY
    return Board(tuple(columns))


def bits_of(cells: Iterable[Cell], height: int) -> int:
    return sum(1 << x * (height + 1) + y for x, y in cells)


def cells_of(cells: int, height: int) -> list[Cell]:
    return [divmod(bit.bit_length() - 1, height + 1) for bit in _bits(cells)]


@lru_cache(maxsize=2048)
def _groups_among(cells: int, step: int) -> tuple[int, ...]:
    found = []
    rest = cells & _beside(cells, step)
    while rest.bit_count() >= SHORTEST:
        group = edge = rest & -rest
        while edge:
            rest ^= edge
            edge = (edge << 1 | edge >> 1 | edge << step | edge >> step) & rest
            group |= edge
        if group.bit_count() >= SHORTEST:
            found.append(group)
    return tuple(found)


@lru_cache(maxsize=4096)
def _largest_in(group: int, step: int) -> tuple[int, ...]:
    # Most groups are one path, which is far quicker to find than all of their paths.
    return (group,) if _is_path(group, step) else _longest_paths(group, step)


def _is_path(cells: int, step: int) -> bool:
    if not SHORTEST <= cells.bit_count() <= LONGEST:
        return False
    above, below, left, right = cells << 1, cells >> 1, cells << step, cells >> step
    inner = (above | below) & (left | right) | above & below | left & right
    # A cell with one neighbour can only be an end.
    ends = cells & ~inner
    if ends.bit_count() > 2:
        return False
    trials = [(bit, cells ^ bit) for bit in _bits(ends & -ends or cells)]
    while trials:
        head, rest = trials.pop()
        if not rest:
            return True
        steps = (head << 1 | head >> 1 | head << step | head >> step) & rest
        while steps:
            bit = steps & -steps
            steps ^= bit
            trials.append((bit, rest ^ bit))
    return False


def _longest_paths(group: int, step: int) -> tuple[int, ...]:
    # Each set of cells, with the cells at which a path through it can end.
    paths = {bit: bit for bit in _bits(group)}
    for _ in range(LONGEST - 1):
        longer: dict[int, int] = {}
        for cells, ends in paths.items():
            steps = (ends << 1 | ends >> 1 | ends << step | ends >> step) & (group ^ cells)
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
