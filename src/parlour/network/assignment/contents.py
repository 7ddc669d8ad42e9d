"""The cells and defined names of a returned workbook, read within limits."""

import re
import zipfile
from io import BytesIO
from xml.parsers import expat

from parlour.core.text import Phrase, t
from parlour.network.assignment import returned
from parlour.network.assignment.formulas import CELL, Address, Formula, first_cell, moved
from parlour.network.table.grid import Cell
from parlour.network.table.xlsx import Book, column_of
from parlour.refusal import Malformed, Refusal, TooLarge

MAX_COPIES = 20
# Google Sheets saves 1,000 rows of 26 cells for each sheet, empty or not.
MAX_ELEMENTS = 30_000 * MAX_COPIES
# The exercise fills about 300 cells, and its formulas have about 500 characters.
MAX_FILLED, MAX_FORMULAS = 30_000, 50_000
# Gnumeric wraps an address like this if its sheet's name has an apostrophe.
WRAPPED = re.compile(r'ERROR\("(.*)"\)')


class Contents:
    """Raises a `Refusal` whose reason tells the teacher what to do."""

    def __init__(self, content: bytes) -> None:
        # As the spreadsheet program stored them, the results of formulas too.
        self.values: dict[Address, Cell] = {}
        self.formulas: dict[Address, Formula] = {}
        self._characters = 0
        try:
            book = Book(content, MAX_ELEMENTS)
            for sheet in book.sheets:
                self._read(book, sheet, content)
        except TooLarge:
            raise TooLarge(returned.too_large()) from None
        except Refusal:
            raise Malformed(_unreadable(content)) from None
        self.sheets = set(book.sheets)
        # What each defined name stands for, by the sheet that it points at. A copied sheet brings
        # the same names again.
        self.names: dict[str, dict[str, Formula]] = {}
        for name, text in book.names:
            definition = Formula("=" + (found[1] if (found := WRAPPED.fullmatch(text)) else text))
            cell = first_cell(definition)
            self.names.setdefault(name.lower(), {})[cell.sheet if cell else ""] = definition

    def _read(self, book: Book, sheet: str, content: bytes) -> None:
        rows, formulas = book.rows_and_formulas(sheet)
        for number, cells in rows:
            self.values |= {Address(sheet, number, c): value for c, value in cells.items()}
        if len(self.values) > MAX_FILLED:
            raise TooLarge(returned.too_large())
        for at, text in formulas.items():
            self._add(Address(sheet, *at), Formula(text))
        if "=" not in formulas.values():
            return
        for group in _sharing(content, book.sheets[sheet]):
            sharers = [Address(sheet, *at) for at in group if at in formulas]
            first = next((cell for cell in sharers if self.formulas[cell] != "="), None)
            for cell in sharers:
                if first and cell != first:
                    down, across = cell.row - first.row, cell.column - first.column
                    self._add(cell, moved(self.formulas[first], down, across))

    def _add(self, address: Address, formula: Formula) -> None:
        self._characters += len(formula)
        if self._characters > MAX_FORMULAS:
            raise TooLarge(returned.too_large())
        self.formulas[address] = formula


def _sharing(content: bytes, part: str) -> list[list[tuple[int, int]]]:
    """The rows and columns of cells that were filled from one formula, which only one stores.

    `Book` has read this part already, so it is sound and within the limits.
    """
    groups: dict[str, list[tuple[int, int]]] = {}
    cell = ""

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal cell
        name = name.rpartition(":")[2]
        if name == "c":
            cell = attributes.get("r", "")
        elif name == "f" and "si" in attributes and (found := CELL.fullmatch(cell)):
            groups.setdefault(attributes["si"], []).append((int(found[4]), column_of(found[2])))

    archive = zipfile.ZipFile(BytesIO(content))
    member = {m.filename.lower(): m for m in archive.infolist()}[part.lower()]
    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open(member) as file:
        parser.Parse(file.read(member.file_size), True)
    return list(groups.values())


def _unreadable(content: bytes) -> Phrase:
    is_zip = content.startswith(b"PK") and b"opendocument" not in content[:100]
    if not content or (is_zip and b"Index/Document.iwa" not in content):
        return returned.damaged()
    return t("This is no xlsx file, or it has a password. Open it, and save it as plain xlsx.")
