"""The board, the paths that may be drawn on it, and gravity."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, product
from typing import Self

from parlour.core.text import t
from parlour.refusal import Illegal, Malformed, TooLarge, quote

COLOURS = "ABCDEFG"
EMPTY = "."
MAX_SIZE = 16
SHORTEST, LONGEST = 4, 12

# Column and row, counted from 0 at the bottom left.
Cell = tuple[int, int]
# The names of its cells, in the order drawn.
Path = Sequence[str]


class Foul(Illegal):
    """A connected path with a second colour in it. It removes nothing, and costs points."""


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


CELLS = {cell_name((x, y)): (x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)}


@dataclass(frozen=True)
class Board:
    # Left to right, each from the bottom up and as long as the board is high.
    columns: tuple[str, ...]

    @classmethod
    def of_rows(cls, rows: Iterable[str]) -> Self:
        """From top to bottom."""
        return cls.parse("\n".join(rows))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read lines from top to bottom. Case, spaces and blank lines do not matter."""
        if not isinstance(text, str):
            raise Malformed(t("Write a board as text, with a line for each row."))
        lines = ["".join(line.split()).upper() for line in text.lstrip("\ufeff").splitlines()]
        lines = [line for line in lines if line]
        if not lines:
            raise Malformed(t("The board has no rows."))
        if len(lines) > MAX_SIZE:
            raise TooLarge(t("A board has at most 16 rows, but this has {n}.", n=len(lines)))
        widths = [len(line) for line in lines]
        # Blame the odd row out, even when it comes first.
        width = max(widths, key=widths.count)
        for number, line in enumerate(lines, 1):
            _check_line(line, number, width)
        return cls(tuple("".join(column) for column in zip(*reversed(lines), strict=True)))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        return list(map("".join, zip(*self.columns, strict=True)))[::-1]

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.columns[0])

    @cached_property
    def left(self) -> int:
        """How many cells are still on the board."""
        return self.width * self.height - "".join(self.columns).count(EMPTY)

    def has_move(self) -> bool:
        """A path of four exists just where two neighbours each have a second neighbour.

        The two outer cells cannot be one and the same, as a grid has no triangles.
        """
        # One string, with an empty border, in which neighbours lie at fixed distances.
        step = self.height + 1
        cells = EMPTY * step + EMPTY.join(self.columns) + EMPTY * step
        inner = set()
        for i, colour in enumerate(cells):
            if colour == EMPTY:
                continue
            if (cells[i - step] + cells[i - 1] + cells[i + 1] + cells[i + step]).count(colour) > 1:
                if (i - 1, colour) in inner or (i - step, colour) in inner:
                    return True
                inner.add((i, colour))
        return False

    def moves(self) -> Iterator[list[str]]:
        """One path for each set of cells that can be removed. There may be millions."""
        colours = {
            (x, y): colour
            for x, column in enumerate(self.columns)
            for y, colour in enumerate(column)
            if colour != EMPTY
        }
        # For each set of cells, where the paths through it have ended so far.
        ends: dict[frozenset[Cell], set[Cell]] = {}
        paths = [[cell] for cell in reversed(colours)]
        while paths:
            path = paths.pop()
            x, y = head = path[-1]
            known = ends.setdefault(frozenset(path), set())
            if head in known:
                continue
            if not known and len(path) >= SHORTEST:
                yield [cell_name(cell) for cell in path]
            known.add(head)
            for step in (x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y):
                if len(path) < LONGEST and colours.get(step) == colours[head] and step not in path:
                    paths.append([*path, step])

    def stretches(self, colour: str, fewer_than: float = math.inf) -> Iterator[list[Cell]]:
        """A colour's cells in each unbroken stretch of columns that hold it.

        Cells never move sideways, so those of two stretches can never meet.
        """
        start = cells = 0
        for end, column in enumerate((*self.columns, "")):
            if colour in column:
                cells += column.count(colour)
                continue
            if 0 < cells < fewer_than:
                places = product(range(start, end), range(self.height))
                yield [(x, y) for x, y in places if self.columns[x][y] == colour]
            start, cells = end + 1, 0

    def stranded(self) -> list[str]:
        """The cells that no play can remove, as their stretch has too few for a path."""
        stretches = (cells for colour in COLOURS for cells in self.stretches(colour, SHORTEST))
        return [cell_name(cell) for cell in sorted(chain.from_iterable(stretches))]

    def remove(self, path: Path) -> Self:
        """The board after the path's cells have vanished and the rest have fallen."""
        cells = self.cells_of(path)
        if len({self.columns[x][y] for x, y in cells}) > 1:
            raise Foul(t("Cells of different colours cannot be joined."))
        if not SHORTEST <= len(cells) <= LONGEST:
            raise Illegal(t("A path needs 4 to 12 cells, but this has {n}.", n=len(cells)))
        columns, height = list(self.columns), self.height
        for x, y in cells:
            columns[x] = columns[x][:y] + EMPTY + columns[x][y + 1 :]
        return type(self)(tuple([c.replace(EMPTY, "").ljust(height, EMPTY) for c in columns]))

    def cells_of(self, path: Path) -> list[Cell]:
        """The cells of an unbroken path, whatever their colours and number."""
        if isinstance(path, str) or not isinstance(path, Sequence):
            raise Malformed(t("Write a path as a list of cells, such as a1, a2, b2, b3."))
        cells: list[Cell] = []
        for name in path:
            cell = self._find(name)
            if cell in cells:
                raise Illegal(t("The path uses {cell} twice.", cell=cell_name(cell)))
            cells.append(cell)
        for a, b in pairwise(cells):
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
                raise Illegal(t("{a} and {b} do not share a side.", a=cell_name(a), b=cell_name(b)))
        return cells

    def _find(self, name: object) -> Cell:
        cell = CELLS.get(name.strip().lower()) if isinstance(name, str) else None
        if cell is None:
            raise Malformed(t("{cell} is not a cell. Cells look like a1.", cell=quote(name)))
        x, y = cell
        if x >= len(self.columns) or y >= len(self.columns[x]):
            raise Illegal(t("{cell} is off the board.", cell=cell_name(cell)))
        if self.columns[x][y] == EMPTY:
            raise Illegal(t("{cell} is empty.", cell=cell_name(cell)))
        return cell


def _check_line(line: str, row: int, width: int) -> None:
    if stranger := line.lstrip(COLOURS + EMPTY)[:1]:
        raise Malformed(
            t(
                "Row {row} from the top has {mark}. Use A to G, and a dot for an empty cell.",
                row=row,
                mark=quote(stranger),
            )
        )
    if len(line) > MAX_SIZE:
        raise TooLarge(t("Row {row} from the top is longer than 16 cells.", row=row))
    if len(line) != width:
        raise Malformed(
            t(
                "Row {row} from the top has length {length}, but the board's width is {width}.",
                row=row,
                length=len(line),
                width=width,
            )
        )
