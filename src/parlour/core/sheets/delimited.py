"""From a text file's text to its cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from parlour.core.sheets.grid import (
    MAX_ROW_LENGTH,
    MAX_ROWS,
    Cell,
    Grid,
    SheetRow,
    gathered,
    letter,
    too_sparse,
    too_wide,
)
from parlour.core.sheets.notes import Note, listed
from parlour.core.sheets.numerals import is_gap, is_number
from parlour.core.text import t
from parlour.refusal import Malformed

# On a tie the earlier wins, as a comma may be a decimal mark.
SEPARATORS = "\t;|,"


def read_text(text: str, spaces: bool) -> Grid:
    """`spaces` says whether they too may part the columns."""
    if declared := re.match(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        # The line stays, empty, so that rows keep their numbers.
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text, spaces)
    if separator == " ":
        return Grid(_spaced(text), separator)
    rows = gathered(_split(text, separator))
    return _closed_up(rows) if separator == "\t" else Grid(rows, separator)


def _find_separator(text: str, spaces: bool) -> str:
    """The one that gives most rows of numbers, or else the most even rows with some numbers."""
    lines = [line[0][:2000] for line in islice(re.finditer(r"\S[^\r\n]*", text), 60)]

    def merit(separator: str) -> tuple[int, int]:
        if separator == " ":
            split = [line.split() for line in lines]
        else:
            split = [next(csv.reader([line], delimiter=separator)) for line in lines]
        rows = [[cell for cell in row if cell.strip()] for row in split]
        # Before a space, "1," is a number that is followed by the true separator.
        wide = [[is_number(c) and c[-1] != "," for c in row] for row in rows if len(row) > 1]
        widths = Counter(len(row) for row in split if len(row) > 1)
        return sum(map(all, wide)), max(widths.values(), default=0) + sum(map(any, wide))

    best = max(SEPARATORS, key=merit)
    if not spaces:
        return best
    if best == "\t" and 2 * sum(map(_has_spaced_numbers, lines)) > len(lines):
        return " "
    # Titles, names and thousands hold spaces too, so spaces have to do much better.
    (numeric, even), (by_space, even_by_space) = merit(best), merit(" ")
    return " " if by_space > 2 * numeric or (not numeric and even_by_space > 2 * even) else best


def _has_spaced_numbers(line: str) -> bool:
    """Some files line up their numbers with spaces, and have a tab only before a name."""
    runs = (cell for cell in line.split("\t") if len(cell.split()) > 1 and not is_number(cell))
    return any(all(is_number(word) or is_gap(word) for word in run.split()) for run in runs)


def _split(text: str, separator: str) -> Iterator[SheetRow]:
    spaced = separator == " " or f'{separator} "' in text
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced)
    number = 0
    cells: list[str] = []
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MAX_ROW_LENGTH:
                raise too_wide()
            if number > MAX_ROWS:
                raise too_sparse()
            if any(cells):
                filled: dict[int, Cell] = {i: c for i, c in enumerate(map(str.rstrip, cells)) if c}
                if filled:
                    yield SheetRow(number, filled)
    except csv.Error:
        raise Malformed(
            t("Row {row} has a very long cell, or a quotation mark left open.", row=number + 1)
        ) from None
    # An open quotation mark takes the rest of the file for its cell.
    if cells and re.search(r"[\r\n].", cells[-1]) and text.endswith('"' + cells[-1]):
        raise Malformed(
            t(
                "Row {row}, column {column}: a quotation mark is left open.",
                row=number,
                column=letter(len(cells) - 1),
            )
        )


def _spaced(text: str) -> list[SheetRow]:
    """Columns lined up with spaces. Where two part them, a heading or a name may hold one."""
    rows = gathered(_split(text.replace("\t", " "), " "))
    lines = re.split(r"\r\n?|\n", text)
    width = _usual_width(rows)
    for i, (number, cells) in enumerate(rows):
        # NumPy and gnuplot write their headings as a comment.
        if len(cells) == width + 1 and cells.get(0) == "#":
            rows[i] = SheetRow(number, dict(enumerate(list(cells.values())[1:])))
        elif len(cells) > width:
            parts = re.split(r"\s\s+|\t", lines[number - 1].strip())
            if len(parts) in (1, width):
                rows[i] = SheetRow(number, dict(enumerate(parts)))
    return rows


def _closed_up(rows: list[SheetRow]) -> Grid:
    """Without the spare tabs that line up columns, if every row then has the same width."""
    width = _usual_width(rows)
    table = [row for row in rows if len(row.cells) > 1]
    moved = [number for number, cells in table if max(cells) >= width]
    if not moved or not all(len(cells) == width and 0 in cells for _, cells in table):
        return Grid(rows, "\t")
    closed = [SheetRow(number, dict(enumerate(cells.values()))) for number, cells in rows]
    text = t("Doubled tabs are read as one, in these rows: {rows}.", rows=listed(moved))
    return Grid(closed, "\t", notes=[Note(text)])


def _usual_width(rows: list[SheetRow]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], -width), default=0)
