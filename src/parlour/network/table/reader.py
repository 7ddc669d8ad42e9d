"""Finds the header and the numbers among a file's rows, or says which cell is in the way."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlour.network.lesson import LARGEST, MAX_EXAMPLES
from parlour.network.model import MAX_INPUTS, MAX_OUTPUTS
from parlour.network.table.files import is_number, read_grid
from parlour.network.table.grid import Cell, Dated, Row, letter
from parlour.network.table.numerals import Habits, readings, settle
from parlour.refusal import Malformed, Refusal, TooLarge, quote
from parlour.text import Phrase, t

MAX_NAME = 60
# Stands where a number should: a row of these is a faulty example, not the header.
_PLACEHOLDER = re.compile(
    r"n/?a|nan|null|none|[-+]?inf|#.+[!?A]|[-–—?.]+|[-+]?\d[\d.,]*( ?%| \w+)", re.I
)


class Table(NamedTuple):
    names: Sequence[str]
    rows: Sequence[Sequence[float]]


def read_table(data: bytes) -> Table:
    """Raises a Refusal that names the row and the column of whatever cannot be read."""
    rows, separator, *_ = read_grid(data)
    header, body = _find_header(rows)
    columns = sorted((header or body[0]).cells)
    if len(columns) > MAX_INPUTS + MAX_OUTPUTS:
        raise TooLarge(t("A table has at most 20 columns: 16 inputs and 4 targets."))
    if len(body) > MAX_EXAMPLES:
        raise TooLarge(t("A table has at most 10,000 rows of numbers."))
    headings = {i: clean_name(header.cells[i]) for i in columns} if header else {}
    numbers = _read_numbers(body, columns, headings, separator)
    if len(numbers) < 2:
        raise Malformed(t("The table needs at least two rows of numbers."))
    return Table([headings.get(i) or letter(i) for i in columns], numbers)


def _find_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header is the last row of words above the numbers. What stands above it is a title."""
    numeric = [i for i, row in enumerate(rows[:300]) if any(map(is_number, row.cells.values()))]
    if not numeric:
        raise Malformed(t("The file has no rows of numbers."))

    def likeness(i: int) -> tuple[int, int]:
        return len(rows[i].cells), sum(map(is_number, rows[i].cells.values()))

    # A title may hold a year, so the table starts with the commonest kind of row.
    kinds = Counter(map(likeness, numeric))
    usual = max(kinds, key=lambda kind: (kinds[kind], kind))
    start = next(i for i in numeric if likeness(i) == usual)
    above = [i for i in range(start) if _is_header(rows[i])]
    if not above:
        return None, rows
    header = above[-1]
    if header - 1 in above and _rivals(rows[header - 1], rows[header]):
        raise Malformed(
            t(
                "Rows {first} and {second} both look like the header. Keep one of them.",
                first=rows[header - 1].number,
                second=rows[header].number,
            )
        )
    return rows[header], rows[header + 1 :]


def _is_header(row: Row) -> bool:
    cells = row.cells.values()
    if any(map(is_number, cells)):
        return False
    return not all(_PLACEHOLDER.fullmatch(str(cell).strip()) for cell in cells)


def _rivals(upper: Row, lower: Row) -> bool:
    """A title that a comma happens to split is told by the space after the comma."""
    prose = any(str(cell).startswith(" ") for cell in upper.cells.values())
    adjacent = upper.number + 1 == lower.number
    return adjacent and upper.cells.keys() >= lower.cells.keys() and not prose


def clean_name(cell: Cell) -> str:
    words = unicodedata.normalize("NFC", str(cell)).split()
    return "".join(filter(str.isprintable, " ".join(words)[:MAX_NAME]))


def _read_numbers(
    body: list[Row], columns: list[int], headings: dict[int, str], separator: str
) -> list[list[float]]:
    def fault(row: Row, column: int, problem: Phrase) -> Refusal:
        heading = headings.get(column)
        name = f"{letter(column)} ({heading})" if heading else letter(column)
        where = t("Row {row}, column {column}", row=row.number, column=name)
        return Malformed(t("{where}: {problem}", where=where, problem=problem))

    table = Habits(set(), set())
    habits = {column: Habits(set(), set()) for column in columns}
    values: list[list[float]] = []
    doubtful = []
    for row in body:
        if extra := row.cells.keys() - habits.keys():
            raise fault(row, min(extra), _stray(row.cells[min(extra)], separator))
        values.append([])
        for place, column in enumerate(columns):
            cell = row.cells.get(column, "")
            meanings = readings(cell) if isinstance(cell, str) else {".": cell, ",": cell}
            if not meanings:
                raise fault(row, column, _not_a_number(str(cell), isinstance(cell, Dated)))
            if not all(abs(meaning) < LARGEST for meaning in meanings.values()):
                raise fault(row, column, t("{value} is too large.", value=quote(cell)))
            if len(meanings) == 1:
                habits[column].learn(str(cell), *meanings)
                table.learn(str(cell), *meanings)
            elif meanings["."] != meanings[","]:
                doubtful.append((row, column, values[-1], place))
            values[-1].append(next(iter(meanings.values())))
    for row, column, numbers, place in doubtful:
        text = str(row.cells[column])
        value = settle(text, habits[column], table, separator)
        if value is None:
            raise fault(row, column, _ambiguous(text.strip()))
        numbers[place] = value
    # As many digits as a spreadsheet keeps, so that every kind of file gives the same numbers.
    return [[float(f"{value:.15g}") + 0.0 for value in numbers] for numbers in values]


def _stray(cell: Cell, separator: str) -> Phrase:
    if separator == ",":
        return t(
            "{value} has no heading above it. If the numbers have decimal commas, "
            "separate the columns with semicolons.",
            value=quote(cell),
        )
    return t("{value} has no heading above it.", value=quote(cell))


def _not_a_number(text: str, dated: bool) -> Phrase:
    if not text:
        return t("the cell is empty.")
    if dated:
        return t("{value} is a date or a time, not a number.", value=quote(text))
    if text.startswith("="):
        return t("the formula {value} has no stored value.", value=quote(text))
    return t("{value} is not a number.", value=quote(text.strip()))


def _ambiguous(text: str) -> Phrase:
    return t(
        "{value} may be a decimal or have a thousands mark. Write {decimal} or {whole}.",
        value=quote(text),
        decimal=re.sub(r"(?<=[.,]\d{3})", "0", text),
        whole=re.sub("[.,]", "", text),
    )
