"""A file's rows of cells, gathered within limits that keep a refusal quick."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.notes import Note
from parlour.core.text import t
from parlour.refusal import Malformed, Refusal, TooLarge

MAX_COLUMNS, MAX_WORD = 100, 60
# 10,000, with room for titles above the table.
MAX_FILLED_ROWS = 10_100
MAX_FILLED_CELLS = 700_000
# As in a spreadsheet, empty ones included.
MAX_ROWS, MAX_ROW_LENGTH = 1_048_576, 16_384


class Dated(str):
    """A date that a spreadsheet holds as a number."""


class Uncalculated(str):
    """A formula that was saved without its value."""


Cell = str | float


class SheetRow(NamedTuple):
    # As a spreadsheet shows it.
    number: int
    # By column, counted from 0. Empty cells are left out.
    cells: dict[int, Cell]


class Grid(NamedTuple):
    rows: list[SheetRow]
    # Of a text file: its separator, and its code page if that had to be guessed.
    separator: str = ""
    code_page: CodePage | None = None
    # Of a workbook: the sheet read, and all that are visible.
    sheet: str | None = None
    sheets: Sequence[str] = ()
    notes: Sequence[Note] = ()


def as_text(cell: Cell) -> str:
    """A number has the digits that a spreadsheet keeps."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def tidied(cell: Cell) -> str:
    words = unicodedata.normalize("NFC", as_text(cell)[: 10 * MAX_WORD]).split()
    return "".join(filter(str.isprintable, " ".join(words)[:MAX_WORD])).strip()


def column_of(letters: str) -> int:
    return sum(26**i * (ord(c) - ord("A") + 1) for i, c in enumerate(reversed(letters))) - 1


def letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def gathered(rows: Iterable[SheetRow]) -> list[SheetRow]:
    kept = []
    filled = 0
    for row in rows:
        kept.append(row)
        filled += len(row.cells)
        if len(kept) > MAX_FILLED_ROWS:
            raise too_long()
        if len(row.cells) > MAX_COLUMNS:
            raise too_wide()
        if filled > MAX_FILLED_CELLS:
            raise TooLarge(t("A table has at most 700,000 filled cells."))
    return kept


def too_long() -> Refusal:
    return TooLarge(t("A table has at most 10,000 rows."))


def too_wide() -> Refusal:
    return TooLarge(t("A table has at most 100 columns."))


def too_sparse() -> Refusal:
    return TooLarge(t("The file has too many empty cells. Copy the table to a new file."))


def unreadable() -> Refusal:
    return Malformed(
        t("The file cannot be read as a table. Save it as CSV, xlsx or ods, without a password.")
    )
