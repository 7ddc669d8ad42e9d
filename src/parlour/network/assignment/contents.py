"""The cells and defined names of a returned workbook, which openpyxl reads within our limits."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

from parlour.core.sheets.grid import MAX_ROWS, Cell
from parlour.core.text import Phrase, t
from parlour.network.assignment import returned
from parlour.network.assignment.formulas import Address, Formula, first_cell
from parlour.refusal import Malformed, TooLarge

MAX_COPIES = 20
# openpyxl builds a whole row before it can be counted, so the tags are counted first.
MAX_TAGS = 10_000 * MAX_COPIES
# The exercise fills about 300 cells, and its formulas have about 500 characters.
MAX_FILLED, MAX_FORMULAS = 30_000, 50_000
# Google Sheets saves 1,000 rows of 26 cells for each sheet, empty or not.
EMPTY_CELL = re.compile(rb'<c r="\w+"[^<>/]*/>')
# Gnumeric wraps an address like this if its sheet's name has an apostrophe.
WRAPPED = re.compile(r'ERROR\("(.*)"\)')


class Contents:
    """Raises a `Refusal` whose reason tells the teacher what to do."""

    def __init__(self, content: bytes) -> None:
        # As the spreadsheet program stored them, the results of formulas too.
        self.values: dict[Address, Cell] = {}
        self.formulas: dict[Address, Formula] = {}
        # What each defined name stands for, by the sheet that it points at. A copied sheet brings
        # the same names again.
        self.names: dict[str, dict[str, Formula]] = {}
        try:
            with warnings.catch_warnings(action="ignore"):
                self._read(_slimmed(content))
        except TooLarge:
            raise
        # openpyxl has no error of its own for a spoilt file.
        except Exception:
            raise Malformed(_unreadable(content)) from None

    def _read(self, file: BytesIO) -> None:
        from openpyxl import load_workbook

        book = load_workbook(file, read_only=True, keep_links=False)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        self.sheets = {sheet.title for sheet in shown}
        for address, cell in _filled(shown):
            if cell.data_type == "f":
                # An array's formula is an object.
                self.formulas[address] = Formula(getattr(cell.value, "text", cell.value))
        _check(sum(map(len, self.formulas.values())) <= MAX_FORMULAS)
        for scope in (book.defined_names, *(sheet.defined_names for sheet in book.worksheets)):
            for name, defined in scope.items():
                text = found[1] if (found := WRAPPED.fullmatch(defined.value)) else defined.value
                first = first_cell(definition := Formula("=" + text))
                self.names.setdefault(name.lower(), {})[first.sheet if first else ""] = definition
        stored = load_workbook(file, read_only=True, keep_links=False, data_only=True)
        for address, cell in _filled([stored[sheet.title] for sheet in shown]):
            is_number = type(cell.value) in (int, float)
            if (value := float(cell.value) if is_number else str(cell.value).rstrip()) != "":
                self.values[address] = value


def _slimmed(content: bytes) -> BytesIO:
    """Without its empty cells, each of which would cost as much as a filled one."""
    slim, tags = BytesIO(), 0
    with zipfile.ZipFile(BytesIO(content)) as archive, zipfile.ZipFile(slim, "w") as copy:
        for member in archive.infolist():
            if not member.filename.endswith((".xml", ".rels")):
                continue
            with archive.open(member) as file:
                xml = EMPTY_CELL.sub(b"", file.read(member.file_size))
            tags += max(xml.count(b"<") - xml.count(b"</"), xml.count(b"=") // 3)
            # A formula that was filled down is stored once, and is spelt out for each cell.
            longest = max(map(len, re.findall(rb't="shared"[^<>]*>([^<]*)', xml)), default=0)
            _check(tags <= MAX_TAGS and longest * xml.count(b't="shared"') <= 10 * MAX_FORMULAS)
            copy.writestr(member.filename, xml)
    return slim


def _filled(sheets: list[Any]) -> Iterator[tuple[Address, Any]]:
    seen = filled = 0
    for sheet in sheets:
        sheet.reset_dimensions()
        for row in islice(sheet.iter_rows(), MAX_ROWS):
            cells = [cell for cell in row if cell.value is not None]
            seen, filled = seen + len(row) + 1, filled + len(cells)
            _check(filled <= MAX_FILLED and seen <= 2 * MAX_ROWS)
            yield from ((Address(sheet.title, c.row, c.column - 1), c) for c in cells)


def _check(fits: bool) -> None:
    if not fits:
        raise TooLarge(returned.too_large())


def _unreadable(content: bytes) -> Phrase:
    is_zip = content.startswith(b"PK") and b"opendocument" not in content[:100]
    if not content or (is_zip and b"Index/Document.iwa" not in content):
        return returned.damaged()
    return t("This is no xlsx file, or it has a password. Open it, and save it as plain xlsx.")
