"""From a file's bytes to rows of cells, within limits that keep a refusal quick."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from parlour.network.table.grid import (
    MAX_ROW_LENGTH,
    MAX_ROWS,
    Cell,
    Grid,
    Row,
    gathered,
    too_sparse,
    too_wide,
    unreadable,
)
from parlour.network.table.numerals import readings
from parlour.network.table.xlsx import Book
from parlour.refusal import Malformed, TooLarge
from parlour.text import t

MAX_BYTES = 5_000_000
MAX_SHEETS = 10

CODE_PAGES = {
    "cp1252": "",
    "cp1250": "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ",
    "cp1257": "āčēģīķļņšūžĀČĒĢĪĶĻŅŠŪŽ",
}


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
        raise unreadable()
    return _read_text(text.rstrip("\x1a"))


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
            raise unreadable() from None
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
    return Grid(gathered(_split(text, separator)), separator)


def _find_separator(text: str) -> str:
    """The one that gives most rows of numbers. The comma comes last, as it may be a decimal."""
    lines = [line[0][:2000] for line in islice(re.finditer(r"\S[^\r\n]*", text), 200)]

    def merit(separator: str) -> tuple[int, int]:
        split = (next(csv.reader([line], delimiter=separator)) for line in lines)
        rows = [[cell for cell in row if cell.strip()] for row in split]
        wide = [row for row in rows if len(row) > 1]
        return sum(all(map(is_number, row)) for row in wide), len(wide)

    return max("\t;|,", key=merit)


def _split(text: str, separator: str) -> Iterator[Row]:
    spaced = f'{separator} "' in text
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced)
    number = 1
    try:
        for cells in reader:
            if len(cells) > MAX_ROW_LENGTH:
                raise too_wide()
            if number > MAX_ROWS:
                raise too_sparse()
            if any(cells) and (filled := {i: c for i, c in enumerate(map(str.rstrip, cells)) if c}):
                yield Row(number, dict(filled))
            number = reader.line_num + 1
    except csv.Error:
        raise Malformed(
            t("Row {row} has a very long cell, or a quotation mark left open.", row=number)
        ) from None


def _read_xlsx(data: bytes) -> list[Row]:
    """The sheet that was open when the file was saved, or else the first one with numbers."""
    book = Book(data)
    first: list[Row] = []
    for sheet in sorted(book.sheets, key=lambda name: name != book.open_sheet)[:MAX_SHEETS]:
        found = book.rows(sheet)
        if sum(sum(map(is_number, row.cells.values())) > 1 for row in found) > 1:
            return found
        first = first or found
    return first
