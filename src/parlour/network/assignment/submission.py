"""A student's workbook as it came back: whose it is, and what stands in each of its cells."""

import re
from typing import NamedTuple

from parlour.core.sheets.grid import Cell
from parlour.core.sheets.names import tidy
from parlour.core.text import t
from parlour.network.assignment import returned
from parlour.network.assignment.contents import MAX_COPIES, Contents
from parlour.network.assignment.formulas import (
    Address,
    Calculation,
    Formula,
    UnknownName,
    Unreadable,
    first_cell,
)
from parlour.network.assignment.questions import ANSWER_NAMES, GIVEN_NAMES, Values
from parlour.refusal import Malformed, TooLarge

# In a hidden cell of each workbook, so that a file is known whatever it is called.
STAMP = "Parlour class set {seed}: {student}"
STAMPED = re.compile(r"Parlour class set (\d{1,9}): (.{1,70})")
STUDENT = "student"
NAMES = GIVEN_NAMES | ANSWER_NAMES


class Trial(NamedTuple):
    """A formula, tried on numbers of our choosing."""

    # NaN for an error.
    result: float
    # Those whose cells it leads back to, at once or through the student's own cells.
    symbols: set[str]
    # The numbers that were typed in on the way.
    typed: list[float]


class Submission:
    """Raises a `Refusal` whose reason tells the teacher what to do."""

    def __init__(self, content: bytes) -> None:
        self._book = Contents(content)
        self._values = self._book.values
        stamps = self._stamps()
        located = {sheet: self._locate(sheet) for sheet in stamps}
        # A student who copied the sheet may have worked in either.
        filled = self._values.keys() | self._book.formulas.keys()
        sheet = max(located, key=lambda each: len(filled.intersection(located[each].values())))
        self.addresses = located[sheet]
        self.seed, self.issued_to = stamps[sheet]
        signed = self._named(STUDENT, sheet)
        written = self._values.get(signed) if signed else None
        self.student = (isinstance(written, str) and tidy(written)[:70]) or self.issued_to

    def value(self, symbol: str) -> Cell | None:
        return self._values.get(self.addresses[symbol]) if symbol in self.addresses else None

    def formula(self, symbol: str) -> Formula | None:
        return self._book.formulas.get(self.addresses[symbol]) if symbol in self.addresses else None

    def tried(self, symbol: str, values: Values) -> Trial:
        """Its formula, with `values` in the exercise's cells, whatever the student has there.

        Raises `Unreadable` or `UnknownName`.
        """
        symbol_at = {address: each for each, address in self.addresses.items()}
        symbols: set[str] = set()
        typed: list[float] = []

        def content(address: Address) -> Cell | None:
            if address in symbol_at:
                symbols.add(symbol_at[address])
                return values[symbol_at[address]]
            # A hidden sheet is not read.
            if address.sheet not in self._book.sheets:
                raise Unreadable
            held = self._book.formulas.get(address) or self._values.get(address)
            if isinstance(held, float):
                typed.append(held)
            return held

        start = self.addresses[symbol]
        worked = Calculation(self._book.formulas[start], start.sheet, content, self._definition)
        return Trial(worked.result, symbols, typed + worked.literals)

    def _definition(self, name: str, sheet: str) -> Formula:
        """The one for that sheet, or else for another."""
        if by_sheet := self._book.names.get(name.lower()):
            return by_sheet.get(sheet) or next(iter(by_sheet.values()))
        raise UnknownName

    def _named(self, name: str, sheet: str) -> Address | None:
        return first_cell(self._definition(name, sheet)) if name in self._book.names else None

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
