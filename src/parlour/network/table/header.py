"""Tells the header from the titles above it and the examples below."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.core.sheets.grid import Cell, SheetRow, tidied
from parlour.core.sheets.notes import Note, listed
from parlour.core.sheets.numerals import is_gap, is_number, is_word, numeral
from parlour.core.text import t, tn
from parlour.refusal import Malformed, quote

# The rows in which a table must begin.
SEARCHED = 200
YEARS = range(1800, 2201)


class Layout(NamedTuple):
    header: SheetRow | None
    body: list[SheetRow]
    notes: Sequence[Note] = ()
    # What keeps the header from being known.
    doubt: Note | None = None


def find_header(rows: list[SheetRow], chosen: int | None) -> Layout:
    """`chosen` is the header's row, or 0 for none."""
    layout = _lay_out(rows, chosen)
    start = layout.header or layout.body[0]
    above = rows[: rows.index(start)]
    if layout.doubt or not above:
        return layout
    text = tn(
        "{n} row above the table is left out: row {rows}, which starts with {text}.",
        "{n} rows above the table are left out: rows {rows}. They start with {text}.",
        len(above),
        rows=listed([row.number for row in above]),
        text=quote(tidied(next(iter(above[0].cells.values())))),
    )
    # A title cannot be the header, but a wider row may be.
    wide = any(len(row.cells) > 1 for row in above)
    note = Note(text, "header", str(above[-1].number)) if wide else Note(text)
    return layout._replace(notes=[note, *layout.notes])


def _lay_out(rows: list[SheetRow], chosen: int | None) -> Layout:
    sample = _Sample(rows[:SEARCHED])
    if chosen == 0:
        return Layout(None, rows[sample.first_wide :])
    if chosen is not None:
        for i, row in enumerate(rows):
            if row.number == chosen:
                return Layout(row, rows[i + 1 :])
        raise Malformed(t("Row {row} is empty, so it cannot be the header.", row=chosen))
    start = next((i for i, row in enumerate(sample.rows) if sample.fits(row)), None)
    if start is None:
        return _among_words(rows[sample.first_wide :])
    above = [i for i in range(start) if sample.is_header(rows[i])]
    if above:
        return _under(rows, above[-1], rivalled=above[-1] - 1 in above)
    return _among_numbers(rows[sample.first_wide :], sample)


class _Sample:
    """What the first rows show of the table: which columns it fills, and which hold numbers."""

    def __init__(self, rows: list[SheetRow]) -> None:
        self.rows = rows
        # Titles are short, and come first.
        table = [row for row in rows if len(row.cells) > 1] or rows
        cells = [(c, cell) for row in table for c, cell in row.cells.items()]
        filled = Counter(column for column, _ in cells)
        known = Counter(column for column, cell in cells if not is_gap(cell))
        numbers = Counter(column for column, cell in cells if numeral(cell))
        self.columns = {column for column in filled if 2 * filled[column] >= len(table)}
        # The header is among the cells that are no numbers, and so may be a title.
        self.numeric = {c for c in self.columns if numbers[c] and 2 * numbers[c] + 2 >= known[c]}
        units = Counter(column for column, cell in cells if _has_unit(cell))
        self._measured = {column for column in units if 2 * units[column] > numbers[column]}
        self.first_wide = next((i for i, row in enumerate(rows) if self._spans(row)), 0)

    def _spans(self, row: SheetRow) -> bool:
        return 2 * len(row.cells.keys() & self.columns) > len(self.columns)

    def words_in(self, row: SheetRow) -> list[Cell]:
        """Where the examples have numbers. Among bare numbers, "1st" is a word too."""
        return [
            cell
            for c, cell in row.cells.items()
            if c in self.numeric
            and (is_word(cell) or (_has_unit(cell) and c not in self._measured))
        ]

    def fits(self, row: SheetRow) -> bool:
        """Whether it could be an example."""
        numbers = any(numeral(row.cells.get(column, "")) for column in self.numeric)
        return self._spans(row) and numbers and not self.words_in(row)

    def is_header(self, row: SheetRow) -> bool:
        """It has no numbers. A row of nothing but amounts such as "2 kg" is a faulty example."""
        if len(row.cells) < 2 and not self._spans(row):
            return False
        if any(map(is_number, row.cells.values())):
            return False
        amounts = all(_has_unit(cell) and " " in str(cell) for cell in row.cells.values())
        return bool(self.words_in(row)) and not amounts


def _has_unit(cell: Cell) -> bool:
    found = numeral(cell)
    return found is not None and found.measured


def _under(rows: list[SheetRow], i: int, rivalled: bool) -> Layout:
    header, doubt = rows[i], None
    if rivalled and _rivals(rows[i - 1], header):
        text = t(
            "Rows {first} and {second} both look like the header. Say which one it is.",
            first=rows[i - 1].number,
            second=header.number,
        )
        doubt = Note(text, "header", str(rows[i - 1].number))
    return Layout(header, rows[i + 1 :], doubt=doubt)


def _rivals(upper: SheetRow, lower: SheetRow) -> bool:
    """A title that a comma happens to split is told by the space after the comma."""
    prose = any(str(cell).startswith(" ") for cell in upper.cells.values())
    adjacent = upper.number + 1 == lower.number
    return adjacent and upper.cells.keys() >= lower.cells.keys() and not prose


def _among_words(rows: list[SheetRow]) -> Layout:
    """With no numbers to go by, a heading is a word that its column does not repeat."""
    first, *others = rows
    repeated = any(row.cells.get(c) == cell for row in others for c, cell in first.cells.items())
    return _guessed(rows, header=not repeated and any(map(is_word, first.cells.values())))


def _among_numbers(rows: list[SheetRow], sample: _Sample) -> Layout:
    """No row is all words, but the first may still be a header: of years, or pandas' 0, 1, 2."""
    first = rows[0]
    found = {c: n.value() for c, cell in first.cells.items() if (n := numeral(cell)) and not n.unit}
    numbers = list(found.values())
    words = len(sample.words_in(first))
    years = all(n.is_integer() and int(n) in YEARS for n in numbers) and _in_order(numbers)
    counted = len(numbers) > 1 and numbers in (
        [*range(len(numbers))],
        [*range(1, len(numbers) + 1)],
    )
    if words:
        labels = numbers and (words > len(numbers) or years or counted)
        return _guessed(rows, header=True) if labels else Layout(None, rows)
    # pandas and R leave the index's heading empty.
    indexed = 0 in sample.columns and 0 not in first.cells
    if not numbers and any(map(is_word, first.cells.values())):
        return _guessed(rows, header=True) if indexed else _among_words(rows)
    if len(rows) < 3 or not numbers or not (years or counted):
        return Layout(None, rows)
    strange = [_is_strange(n, column, rows[1:SEARCHED]) for column, n in found.items()]
    enough = len(numbers) > 1 if years else len(numbers) > 2 and numbers[0] == 0
    if indexed or (enough and (2 * sum(strange) > len(numbers) or (counted and numbers[3:]))):
        return _guessed(rows, header=True)
    return _guessed(rows, header=False) if counted or any(strange) else Layout(None, rows)


def _in_order(numbers: list[float]) -> bool:
    return all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))


def _is_strange(number: float, column: int, rows: list[SheetRow]) -> bool:
    """Whether it lies far from the column's other numbers."""
    others = [n.value() for row in rows if (n := numeral(row.cells.get(column, "")))]
    least, greatest = min(others, default=number), max(others, default=number)
    return max(least - number, number - greatest) > greatest - least


def _guessed(rows: list[SheetRow], header: bool) -> Layout:
    number = rows[0].number
    if header:
        note = Note(t("Row {row} is taken as the header.", row=number), "header", "0")
        return Layout(rows[0], rows[1:], [note])
    text = t("Row {row} is taken as an example, not as a header.", row=number)
    return Layout(None, rows, [Note(text, "header", str(number))])
