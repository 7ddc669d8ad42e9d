"""From a file's bytes to rows of cells. The contents decide what it is: names are often wrong."""

import re

from parlour.core.text import t
from parlour.network.table.choices import Choices, Note
from parlour.network.table.delimited import read_text
from parlour.network.table.encodings import decode
from parlour.network.table.grid import Grid, SheetRow, Uncalculated, unreadable
from parlour.network.table.numerals import is_number, numeral
from parlour.network.table.xlsx import Book
from parlour.refusal import Malformed, TooLarge, quote

MAX_BYTES = 5_000_000
MAX_SHEETS = 10
# A web page, XML, JSON, PDF or RTF. Their commas would pass for columns.
_OTHER_FORMAT = re.compile(r'\s*(<(!|\?xml|html|table)|[\[{]\s*["{\[]|%PDF|\{\\rtf)', re.IGNORECASE)


def read_grid(data: bytes, choices: Choices) -> Grid:
    if len(data) > MAX_BYTES:
        raise TooLarge(t("The file is larger than 5 MB."))
    if data.startswith(b"PK\x03\x04"):
        return _split_again(_read_book(Book(data), choices.sheet))
    text, code_page = decode(data, choices.encoding)
    if re.search("[\0-\x08]", text) or _OTHER_FORMAT.match(text):
        raise unreadable()
    return _split_again(read_text(text.rstrip("\x1a"))._replace(code_page=code_page))


def _split_again(grid: Grid) -> Grid:
    """A spreadsheet that expects semicolons saves each line of a CSV as one cell."""
    lines = {n: str(cells[0]) for n, cells in grid.rows if cells.keys() == {0}}
    if len(lines) < len(grid.rows) or all(map(is_number, lines.values())):
        return grid
    inner = read_text("\n".join(" ".join(line.splitlines()) for line in lines.values()))
    numbers = list(lines)
    split = [lines[numbers[n - 1]] for n, cells in inner.rows if len(cells) > 1]
    # One column of numbers with decimal commas would split too.
    if inner.separator == " " or 2 * len(split) <= len(lines) or all(map(is_number, split)):
        return grid
    rows = [SheetRow(numbers[n - 1], cells) for n, cells in inner.rows]
    text = t("Each row is a single cell, which is split at {mark}.", mark=quote(inner.separator))
    return grid._replace(rows=rows, separator=inner.separator, notes=[Note(text)])


def _read_book(book: Book, chosen: str | None) -> Grid:
    """The sheet that was open when the file was saved, unless it is a cover with no table."""
    names = list(book.sheets)
    if chosen is not None and chosen not in names:
        known = list(map(quote, names[:MAX_SHEETS]))
        raise Malformed(
            t("There is no sheet {name}. There are {all}.", name=quote(chosen), all=known)
        )
    tried = [chosen] if chosen else sorted(names, key=lambda name: name != book.open_sheet)
    first = Grid([])
    for name in tried[:MAX_SHEETS]:
        grid = Grid(_without_blank_end(book.rows(name)), sheet=name, sheets=names)
        if _holds_a_table(grid.rows):
            return grid
        first = first if first.rows else grid
    return first


def _without_blank_end(rows: list[SheetRow]) -> list[SheetRow]:
    """Formulas filled down past the table give "", which some programs do not store."""
    while rows and all(isinstance(c, Uncalculated) and '""' in c for c in rows[-1].cells.values()):
        rows.pop()
    return rows


def _holds_a_table(rows: list[SheetRow]) -> bool:
    """It has rows with numbers, or with words that repeat."""
    wide = [row.cells for row in rows[:100] if len(row.cells) > 1]
    cells = [cell for row in wide for cell in row.items()]
    numeric = sum(any(map(numeral, row.values())) for row in wide)
    return numeric > 1 or len(cells) - len(set(cells)) > 2
