"""A student's workbook as it came back. Its formulas are read as text, and never calculated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour.network.assignment import returned
from parlour.network.assignment.questions import ANSWER_NAMES, GIVEN_NAMES
from parlour.network.assignment.students import tidy
from parlour.network.table.grid import Cell, Uncalculated, letter
from parlour.network.table.xlsx import Book, column_of
from parlour.refusal import Malformed, Refusal, TooLarge
from parlour.text import Phrase, t

# Google Sheets saves 1,000 rows of 26 cells, empty or not.
MAX_ELEMENTS = 60_000
# The characters of all its formulas; the exercise needs about 500.
MAX_FORMULAS = 50_000
MAX_COPIES = 20
# In a hidden cell of each workbook, so that a file is known whatever it is called.
STAMP = "Parlour class set {seed}: {student}"
STAMPED = re.compile(r"Parlour class set (\d{1,9}): (.{1,70})")
STUDENT = "student"
NAMES = GIVEN_NAMES | ANSWER_NAMES
# A cell or a defined name. A function's name has a bracket after it.
REFERENCE = re.compile(
    r"""(?<![\w.$'])(?:('(?:[^']|''){1,31}'|[\w.]{1,31})!)?
    (?:\$?([A-Z]{1,3})\$?(\d{1,7})|([^\W\d][\w.]{0,40}))(?![\w.(!])""",
    re.VERBOSE,
)


class Address(NamedTuple):
    sheet: str
    # As a spreadsheet shows it, where columns count from 0.
    row: int
    column: int

    def __str__(self) -> str:
        return f"{letter(self.column)}{self.row}"


class Submission:
    """Raises a `Refusal` whose reason tells the teacher what to do."""

    def __init__(self, content: bytes) -> None:
        self._values: dict[Address, Cell] = {}
        self._formulas: dict[Address, str] = {}
        try:
            book = Book(content, MAX_ELEMENTS)
            for sheet in book.sheets:
                rows, formulas = book.rows_and_formulas(sheet)
                for number, cells in rows:
                    self._values |= {Address(sheet, number, c): v for c, v in cells.items()}
                self._formulas |= {Address(sheet, *at): text for at, text in formulas.items()}
        except TooLarge:
            raise TooLarge(returned.too_large()) from None
        except Refusal:
            raise Malformed(_unreadable(content)) from None
        if sum(map(len, self._formulas.values())) > MAX_FORMULAS:
            raise TooLarge(returned.too_large())
        self._names = _named_cells(book)
        self._sources: dict[Address, list[Address]] = {}
        stamps = self._stamps()
        located = {sheet: self._locate(sheet) for sheet in stamps}
        # A student who copied the sheet may have worked in either.
        sheet = max(located, key=lambda each: len(self._values.keys() & located[each].values()))
        self.addresses = located[sheet]
        self.seed, self.issued_to = stamps[sheet]
        signed = self._named(STUDENT, sheet)
        written = self._values.get(signed) if signed else None
        self.student = (isinstance(written, str) and tidy(written)[:70]) or self.issued_to

    def value(self, symbol: str) -> Cell | None:
        return self._values.get(self.addresses[symbol]) if symbol in self.addresses else None

    def formula(self, symbol: str) -> str:
        return self._formulas.get(self.addresses[symbol], "") if symbol in self.addresses else ""

    def lacks_values(self) -> bool:
        """A program that does not calculate stores nothing beside a formula, or a zero."""
        stored = [self.value(symbol) for symbol in ANSWER_NAMES if self.formula(symbol)]
        zeros = len(stored) > len(ANSWER_NAMES) / 2 and set(stored) == {0}
        return zeros or any(isinstance(value, Uncalculated) for value in stored)

    def shows_working(self, symbol: str) -> bool:
        """Whether its formula leads back to the exercise's cells, at once or through others."""
        start = self.addresses[symbol]
        known = set(self.addresses.values()) - {start}
        waiting, seen = [start], {start}
        while waiting:
            address = waiting.pop()
            formula = self._formulas.get(address, "")
            # A range, or a formula that was filled down, gets the benefit of the doubt.
            if address in known or formula == "=" or ":" in formula:
                return True
            further = set(self._sources_of(address)) - seen
            seen |= further
            waiting += further
        return False

    def mentioned(self, symbol: str) -> set[str]:
        """The symbols whose cells its formula names."""
        sources = self._sources_of(self.addresses[symbol])
        return {other for other, address in self.addresses.items() if address in sources}

    def _sources_of(self, address: Address) -> list[Address]:
        if address not in self._sources:
            formula = self._formulas.get(address, "")
            self._sources[address] = list(self._referred_to(formula, address.sheet))
        return self._sources[address]

    def _referred_to(self, formula: str, own_sheet: str) -> Iterator[Address]:
        for found in REFERENCE.finditer(re.sub(r'"[^"]*"', "", formula)):
            address = self._named(found[4], own_sheet) if found[4] else _address(found, own_sheet)
            if address:
                yield address

    def _named(self, name: str, sheet: str) -> Address | None:
        """The name's cell on that sheet, or else on another."""
        cells = self._names.get(name.lower(), {})
        return cells.get(sheet) or next(iter(cells.values()), None)

    def _stamps(self) -> dict[str, tuple[int, str]]:
        """The seed and the student of each sheet that is the exercise or a copy of it."""
        stamps = {
            address.sheet: (int(found[1]), found[2])
            for address, value in self._values.items()
            if isinstance(value, str) and (found := STAMPED.fullmatch(value))
        }
        if not stamps:
            raise Malformed(t("This is no workbook of a class set. Ask for the one handed out."))
        if len(stamps) > MAX_COPIES:
            raise TooLarge(returned.too_large())
        return stamps

    def _locate(self, sheet: str) -> dict[str, Address]:
        """By defined name; or, if a program dropped the names, to the right of each symbol."""
        labelled: dict[Cell, Address] = {}
        for address, value in self._values.items():
            if address.sheet == sheet and value in NAMES:
                labelled.setdefault(value, address._replace(column=address.column + 1))
        named = {symbol: self._named(name, sheet) for symbol, name in NAMES.items()}
        found = {
            symbol: cell if cell and cell.sheet == sheet else labelled.get(symbol, cell)
            for symbol, cell in named.items()
        }
        return {symbol: address for symbol, address in found.items() if address}


def _named_cells(book: Book) -> dict[str, dict[str, Address]]:
    """The cells that each defined name stands for, by their sheet."""
    cells: dict[str, dict[str, Address]] = {}
    for name, text in book.names:
        # Gnumeric wraps the address in ERROR("…") if its sheet's name has an apostrophe.
        if (found := REFERENCE.search(text[:100])) and found[1] and found[2]:
            cell = _address(found, "")
            cells.setdefault(name.lower(), {})[cell.sheet] = cell
    return cells


def _address(found: re.Match[str], own_sheet: str) -> Address:
    sheet = (found[1] or own_sheet).removeprefix("'").removesuffix("'").replace("''", "'")
    return Address(sheet, int(found[3]), column_of(found[2]))


def _unreadable(content: bytes) -> Phrase:
    is_zip = content.startswith(b"PK") and b"opendocument" not in content[:100]
    if not content or (is_zip and b"Index/Document.iwa" not in content):
        return returned.damaged()
    return t("This is no xlsx file, or it has a password. Open it, and save it as plain xlsx.")
