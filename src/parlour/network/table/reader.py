"""Reads a file as a table of examples, with a note on all that it guesses or leaves out."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.sheets.files import read_grid
from parlour.core.sheets.grid import MAX_COLUMNS, Grid, SheetRow, tidied, too_long, too_wide
from parlour.core.sheets.notes import Note, Sentences
from parlour.core.sheets.numerals import is_number
from parlour.core.text import Phrase, t
from parlour.network.lesson import MAX_EXAMPLES
from parlour.network.table.choices import Choices
from parlour.network.table.columns import Column
from parlour.network.table.examples import Table, build_table
from parlour.network.table.header import find_header
from parlour.network.table.marks import Marks
from parlour.network.table.roles import Roles, column_note, give_roles
from parlour.network.table.rows import find_totals, without_text
from parlour.network.table.values import BadCell, all_faults
from parlour.refusal import Malformed, Refusal, quote


class Understanding(NamedTuple):
    """What was made of a file. It is enough for the learner to choose by, even after a refusal."""

    grid: Grid
    header: SheetRow | None
    body: list[SheetRow]
    columns: list[Column]
    roles: Roles
    notes: list[Note]
    outcome: Table | Refusal
    # Whether the learner has yet to say which row is the header.
    header_in_doubt: bool

    def table(self) -> Table:
        if isinstance(self.outcome, Refusal):
            raise self.outcome
        return self.outcome


def read_table(data: bytes, choices: Choices | None = None, language: str = "en") -> Table:
    """Raises a Refusal that names the rows and the columns of whatever cannot be read."""
    return understand(data, choices or Choices(), language).table()


def understand(data: bytes, choices: Choices, language: str = "en") -> Understanding:
    """Raises a Refusal only if the file has no cells to show, or the choices do not fit it."""
    grid = read_grid(data, language, encoding=choices.encoding, sheet=choices.sheet)
    if not grid.rows:
        raise _no_rows()
    header, body, header_notes, doubt = find_header(grid.rows, choices.header)
    body, text_notes = without_text(header, body)
    if header and _has_row_names(header, body, grid.separator):
        header = SheetRow(
            header.number, {column + 1: cell for column, cell in header.cells.items()}
        )
    columns = _columns(header, body)
    totals, total_notes = (set(), []) if choices.totals else find_totals(body, columns)
    if totals:
        body = [row for i, row in enumerate(body) if i not in totals]
        columns = _columns(header, body)
    if len(body) > MAX_EXAMPLES:
        raise too_long()
    roles = give_roles(columns, choices, headed=header is not None)
    notes = [*grid.notes, *header_notes, *text_notes, *total_notes, *roles.notes]
    # A workbook may hide its last column.
    if grid.sheet and not choices.target and roles.targets[-1:] == columns[-1:]:
        notes += [column_note(c, t("is the target, as it comes last")) for c in roles.targets]
    outcome: Table | Refusal
    try:
        if doubt:
            raise Malformed(doubt)
        if not body:
            raise _no_rows()
        if strays := _strays(grid.separator, header, body, columns, choices):
            raise Malformed(all_faults(strays))
        marks = Marks(columns, grid.separator)
        outcome = build_table([row.number for row in body], roles, marks, choices, notes)
    except Refusal as refusal:
        sheet = [t("Sheet {name}:", name=quote(grid.sheet, 31))] if grid.sheets[1:] else []
        outcome = type(refusal)(Sentences([*sheet, refusal.reason])) if sheet else refusal
    else:
        notes = list(outcome.notes)
    return Understanding(grid, header, body, columns, roles, notes, outcome, bool(doubt))


def _no_rows() -> Refusal:
    return Malformed(t("The file has no rows of numbers."))


def _has_row_names(header: SheetRow, body: list[SheetRow], separator: str) -> bool:
    """R gives its rows' names no heading, not even an empty one."""
    width = len(header.cells)
    if not separator or max(header.cells) >= width:
        return False
    if len(body) < 2 or any(max(row.cells) != width for row in body):
        return False
    names = [str(row.cells.get(0)).strip() for row in body]
    if not any(map(is_number, names)):
        return len(set(names)) == len(names)
    # Between commas, 1,5 and 2,5 may as well be two decimals.
    points = any("." in str(cell) for row in body for cell in row.cells.values())
    counted = names == [str(n) for n in range(1, len(body) + 1)]
    return counted and (separator != "," or points or len(body) >= 10)


def _columns(header: SheetRow | None, body: list[SheetRow]) -> list[Column]:
    headings = header.cells if header else {}
    indexes = sorted(set(headings).union(*(row.cells for row in body)))
    if len(indexes) > MAX_COLUMNS:
        raise too_wide()
    return [
        Column(i, tidied(headings.get(i, "")), [row.cells.get(i, "") for row in body])
        for i in indexes
    ]


def _strays(
    separator: str,
    header: SheetRow | None,
    body: list[SheetRow],
    columns: Sequence[Column],
    choices: Choices,
) -> list[BadCell]:
    """Numbers past the end of a text file's rows, which show that some cell was split in two."""
    ends = Counter(max(row.cells) for row in body)
    last = max(header.cells) if header else max(ends, key=lambda end: (ends[end], -end))
    decided = {
        name.upper().lstrip("$") for name in (*choices.ignore, *choices.keep, *choices.target)
    }
    if not separator or max(ends) <= last:
        return []
    beyond = next(column for column in columns if column.index > last)
    if beyond.letter in decided or beyond.contents != "numbers":
        return []
    # Without a header, a last column that is often empty looks just the same.
    if not header and separator != "," and beyond.filled > max(2, len(body) // 10):
        return []
    return [
        BadCell(row.number, beyond, _stray(row, beyond.index, separator, header is not None))
        for row in body
        if beyond.index in row.cells
    ]


def _stray(row: SheetRow, column: int, separator: str, headed: bool) -> Phrase:
    value = quote(str(row.cells[column]).strip())
    cause = (
        t("{value} has no heading above it.", value=value)
        if headed
        else t("{value} makes this row longer than the others.", value=value)
    )
    line = ",".join(map(str, row.cells.values()))
    if separator == "," and re.search(r"(^|,)-?\d+,\d+(,|$)", line):
        advice = t("If the numbers have decimal commas, separate the columns with semicolons.")
        return Sentences([cause, advice])
    return cause
