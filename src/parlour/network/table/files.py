"""From a file's bytes to rows of cells, within limits that keep a refusal quick."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from parlour.network.lesson import MAX_EXAMPLES
from parlour.network.table.numerals import readings
from parlour.refusal import Malformed, Refusal, TooLarge
from parlour.text import t

MAX_BYTES = 5_000_000
MAX_UNPACKED = 25_000_000
# openpyxl reads all the text and styles, slowly, before it gives the first row.
MAX_PRELOADED = 3_000_000
MAX_SHEETS = 10
# Room for titles above the table.
MAX_FILLED_ROWS = MAX_EXAMPLES + 100
MAX_FILLED_CELLS = 25 * MAX_FILLED_ROWS
# Empty ones included: a sheet can claim a cell billions of rows down.
MAX_ROWS, MAX_CELLS = 1_048_576, 5_000_000

CODE_PAGES = {
    "cp1252": "",
    "cp1250": "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ",
    "cp1257": "āčēģīķļņšūžĀČĒĢĪĶĻŅŠŪŽ",
}


class Dated(str):
    """A cell that a spreadsheet holds as a date or a time."""


Cell = str | float


class Row(NamedTuple):
    number: int
    # By column, counted from 0. Empty cells are left out.
    cells: dict[int, Cell]


class Grid(NamedTuple):
    rows: list[Row]
    separator: str = ""


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(readings(cell))


def read_grid(data: bytes) -> Grid:
    """The contents decide what a file is, since names are often wrong."""
    if len(data) > MAX_BYTES:
        raise TooLarge(t("The file is larger than 5 MB."))
    if data.startswith(b"PK\x03\x04"):
        return Grid(_read_xlsx(data))
    text = _decode(data)
    if re.search("[\0-\x08]", text):
        raise _unreadable()
    return _read_text(text.rstrip("\x1a"))


def _unreadable() -> Refusal:
    return Malformed(
        t("The file cannot be read as a table. Save it as CSV or xlsx, without a password.")
    )


def _decode(data: bytes) -> str:
    start = data[:2000]
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif start.count(0) > len(start) / 4:
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise _unreadable() from None
    # No byte is a Polish letter in one code page and a Latvian letter in the other.
    data = data.removeprefix(codecs.BOM_UTF8)
    texts = {page: data.decode(page, "replace") for page in CODE_PAGES}
    return texts[max(texts, key=lambda page: sum(map(texts[page].count, CODE_PAGES[page])))]


def _read_text(text: str) -> Grid:
    if declared := re.match(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        # The line stays, empty, so that rows keep their numbers.
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text)
    return Grid(_filled(_split(text, separator)), separator)


def _find_separator(text: str) -> str:
    """The one that gives most rows of numbers. The comma comes last, as it may be a decimal."""
    lines = [line[0][:2000] for line in islice(re.finditer(r"\S[^\r\n]*", text), 200)]

    def merit(separator: str) -> tuple[int, int]:
        split = (next(csv.reader([line], delimiter=separator)) for line in lines)
        rows = [[cell for cell in row if cell.strip()] for row in split]
        wide = [row for row in rows if len(row) > 1]
        return sum(all(map(is_number, row)) for row in wide), len(wide)

    return max("\t;|,", key=merit)


def _split(text: str, separator: str) -> Iterator[tuple[int, Sequence[object]]]:
    spaced = f'{separator} "' in text
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise Malformed(
            t("Row {row} has a very long cell, or a quotation mark left open.", row=number)
        ) from None


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    kept = []
    seen = filled = 0
    for number, values in rows:
        seen += len(values)
        if number > MAX_ROWS or seen > MAX_CELLS:
            raise TooLarge(t("The file has too many empty cells. Copy the table to a new file."))
        found = ((i, _cell(value)) for i, value in enumerate(values) if value not in (None, ""))
        if cells := dict(islice(((i, c) for i, c in found if c != ""), MAX_FILLED_CELLS + 1)):
            kept.append(Row(number, cells))
            filled += len(cells)
        if len(kept) > MAX_FILLED_ROWS:
            raise TooLarge(t("A table has at most 10,000 rows of numbers."))
        if filled > MAX_FILLED_CELLS:
            raise too_wide()
    return kept


def too_wide() -> Refusal:
    return TooLarge(t("A table has at most 20 columns: 16 inputs and 4 targets."))


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    if isinstance(value, date | time | timedelta):
        return Dated(value)
    # openpyxl gives an array formula as an object with a `text`.
    return str(getattr(value, "text", value)).rstrip()


def _read_xlsx(data: bytes) -> list[Row]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares.
            sizes = [(member.filename.lower(), member.file_size) for member in archive.infolist()]
        if sum(size for _, size in sizes) > MAX_UNPACKED:
            raise TooLarge(t("The workbook unpacks to more than 25 MB."))
        if sum(size for name, size in sizes if re.search("strings|styles", name)) > MAX_PRELOADED:
            raise TooLarge(t("The workbook has over 3 MB of text and styles. Save it as CSV."))
        with warnings.catch_warnings(action="ignore"):
            return _read_sheet(data)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook raises whatever zipfile, the XML parser or openpyxl trips over.
        raise _unreadable() from error


def _read_sheet(data: bytes) -> list[Row]:
    """The sheet that was open when the file was saved, or else the first one with numbers."""
    from openpyxl import load_workbook

    @cache
    def book(stored: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=stored, keep_links=False)

    def rows(title: str, stored: bool) -> list[Row]:
        sheet = book(stored)[title]
        # Some programs state a wrong size, which would cut the table short.
        sheet.reset_dimensions()
        return _filled(enumerate(sheet.iter_rows(values_only=True), 1))

    visible = [sheet for sheet in book(False).worksheets if sheet.sheet_state == "visible"]
    first: list[Row] = []
    for sheet in sorted(visible, key=lambda sheet: sheet is not book(False).active)[:MAX_SHEETS]:
        found = rows(sheet.title, stored=False)
        if any(str(cell).startswith("=") for row in found for cell in row.cells.values()):
            # A formula with no stored value stays, as text, for a heading or a message to show.
            stored = dict(rows(sheet.title, stored=True))
            found = [Row(n, cells | stored.get(n, {})) for n, cells in found]
        if sum(sum(map(is_number, row.cells.values())) > 1 for row in found) > 1:
            return found
        first = first or found
    return first
