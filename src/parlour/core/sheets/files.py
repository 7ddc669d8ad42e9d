"""From a file's bytes to rows of cells. The contents decide what it is: names are often wrong."""

import re
from collections.abc import Callable

from parlour.core.sheets.apart import run_apart
from parlour.core.sheets.books import read_book
from parlour.core.sheets.decoding import CodePage, decode
from parlour.core.sheets.delimited import read_text
from parlour.core.sheets.grid import Grid, SheetRow, unreadable
from parlour.core.sheets.notes import Note
from parlour.core.sheets.numerals import is_number, numeral
from parlour.core.text import t
from parlour.refusal import TooLarge, quote

MAX_BYTES = 5_000_000
# A web page, XML, JSON, PDF or RTF. Their commas would pass for columns.
_OTHER_FORMAT = re.compile(r'\s*(<(!|\?xml|html|table)|[\[{]\s*["{\[]|%PDF|\{\\rtf)', re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    """A zip, which xlsx and ods are, or the container of xls."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def holds_a_table(rows: list[SheetRow]) -> bool:
    """It has rows with numbers, or with words that repeat."""
    wide = [row.cells for row in rows[:100] if len(row.cells) > 1]
    cells = [cell for row in wide for cell in row.items()]
    numeric = sum(any(map(numeral, row.values())) for row in wide)
    return numeric > 1 or len(cells) - len(set(cells)) > 2


def read_grid(
    given: bytes | str,
    language: str = "en",
    *,
    encoding: CodePage | None = None,
    sheet: str | None = None,
    wanted: Callable[[list[SheetRow]], bool] = holds_a_table,
    spaces: bool = True,
) -> Grid:
    """A file or pasted text. With no `sheet` named, a workbook gives one that is `wanted`.

    `spaces` says whether they may part a text's columns.
    """
    if len(given) > MAX_BYTES:
        raise TooLarge(t("The file is larger than 5 MB."))
    if isinstance(given, bytes) and is_workbook(given):
        grid = run_apart(read_book, given, sheet, wanted)
    else:
        text, page = (
            decode(given, language, encoding) if isinstance(given, bytes) else (given, None)
        )
        if re.search("[\0-\x08]", text) or _OTHER_FORMAT.match(text):
            raise unreadable()
        grid = read_text(text.lstrip("\ufeff").rstrip("\x1a"), spaces)._replace(code_page=page)
    guesses = []
    if grid.sheets[1:] and sheet is None:
        other = next(name for name in grid.sheets if name != grid.sheet)
        said = t("The table is read from the sheet {name}.", name=quote(grid.sheet, 31))
        guesses.append(Note(said, "sheet", other))
    if grid.code_page and encoding is None:
        said = t("The file’s letters are read as those of Windows-{page}.", page=grid.code_page[2:])
        guesses.append(Note(said, "encoding", "cp1250" if grid.code_page == "cp1252" else "cp1252"))
    grid = _split_again(grid, spaces)
    return grid._replace(notes=[*guesses, *grid.notes])


def _split_again(grid: Grid, spaces: bool) -> Grid:
    """A spreadsheet that expects semicolons saves each line of a CSV as one cell."""
    lines = {n: str(cells[0]) for n, cells in grid.rows if cells.keys() == {0}}
    if len(lines) < len(grid.rows) or all(map(is_number, lines.values())):
        return grid
    inner = read_text("\n".join(" ".join(line.splitlines()) for line in lines.values()), spaces)
    numbers = list(lines)
    split = [lines[numbers[n - 1]] for n, cells in inner.rows if len(cells) > 1]
    # One column of numbers with decimal commas would split too.
    if inner.separator == " " or 2 * len(split) <= len(lines) or all(map(is_number, split)):
        return grid
    rows = [SheetRow(numbers[n - 1], cells) for n, cells in inner.rows]
    text = t("Each row is a single cell, which is split at {mark}.", mark=quote(inner.separator))
    return grid._replace(rows=rows, separator=inner.separator, notes=[Note(text)])
