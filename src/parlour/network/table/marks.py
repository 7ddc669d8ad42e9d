"""Settles whether the mark in a number such as 1,234 is a decimal or a thousands mark."""

import re
from collections.abc import Iterable, Sequence

from parlour.network.table.choices import DecimalMark
from parlour.network.table.columns import Column

_OTHER: dict[str, DecimalMark] = {".": ",", ",": "."}
# With nothing else to go by, what a file's separator says of its decimal mark.
_USUAL: dict[str, DecimalMark] = {",": ".", "\t": ".", " ": ".", ";": ","}


class Marks:
    """The marks that a table uses beyond doubt."""

    def __init__(self, columns: Sequence[Column], separator: str) -> None:
        self._separator = separator
        self._decimal = {column.index: decimal_marks(column) for column in columns}
        self._all = set().union(*self._decimal.values())
        self._thousands = {mark for column in columns for mark in _thousands_marks(column)}

    def decimal(self, column: Column, mark: str) -> DecimalMark | None:
        """For the column's doubtful numbers that hold this mark. None if nothing shows it."""
        other = _OTHER[mark]
        decimal = self._decimal[column.index] or self._all or {_USUAL.get(self._separator, "")}
        if decimal == {mark}:
            return _OTHER[other]
        if decimal == {other} and mark in self._thousands:
            return other
        # A stray 2.345 among decimal commas may be a slip, so thousands need evidence of their own.
        english = mark == self._separator == "," and "," not in self._all
        if english and (self._all or _look_like_thousands(column.numerals)):
            return other
        if (
            mark == ","
            and decimal == {"."}
            and any(n.unit in ("$", "£") for n in column.numerals.values())
        ):
            return other
        return None


def decimal_marks(column: Column) -> set[str]:
    numerals = column.numerals.values()
    points, commas = any(n.comma is None for n in numerals), any(n.point is None for n in numerals)
    return set("." * points + "," * commas + column.mark)


def _thousands_marks(column: Column) -> set[str]:
    return {
        mark
        for cell, found in column.numerals.items()
        if (mark := "," if found.comma is None else "." if found.point is None else "")
        and mark in str(cell)
    }


def _look_like_thousands(cells: Iterable[object]) -> bool:
    """A decimal would hardly be 125,000 or 1,250, but it may well be 1,234."""
    return any(re.search(r"\d\d,\d{3}|,\d\d0", str(cell)) for cell in cells)
