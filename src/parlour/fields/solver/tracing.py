"""Puts a set of cells in the order in which a finger can draw them."""

from collections.abc import Collection

from parlour.fields.board import Cell, cell_name


def trace(cells: Collection[Cell]) -> list[str] | None:
    """A path through all the cells, or None. It is quick for the 12 that a move can have."""

    def extend(path: list[Cell], rest: frozenset[Cell]) -> list[Cell] | None:
        if not rest:
            return path
        x, y = path[-1]
        for step in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if step in rest and (whole := extend([*path, step], rest - {step})):
                return whole
        return None

    for start in sorted(cells):
        if path := extend([start], frozenset(cells) - {start}):
            return [cell_name(cell) for cell in path]
    return None
