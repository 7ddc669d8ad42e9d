"""What a cell's text stands for: a number as people write it, a date, a gap or a word."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from parlour.core.sheets.grid import Cell, Dated, Uncalculated

_PLAIN_MARKS = str.maketrans("\u2212\u2013\u00a0\u202f\u2009’'", "--     ")
_LONGEST = 60
_CURRENCY = r"[$€£¥₹]|zł|Ls|PLN|EUR|USD|GBP|CHF"
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<before>{_CURRENCY}) ?)?(?P<digits>[-+]?[\d.,][\d., ]*?)"
    rf"(?: ?(?P<after>%|{_CURRENCY}|(?:°|[^\W\d_])(?:[^\W\d_]|/){{0,5}}[²³]?))?"
)
# Eurostat's marks after a number, such as p for provisional.
FLAGS = re.compile("[bcdefimnprsuz]{1,3}")
_TIME = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d{1,6})?)", re.ASCII)
_GAP = re.compile(
    r"|[-–—?.…:]+|n/?a|n\.a\.|nan|null|<na>|missing|b/d|b\.d\.|nav datu|#[A-Z/0_]+[!?]|#N/[AD]"
    rf"|: {FLAGS.pattern}",
    re.IGNORECASE,
)
_TRUTHS = {"true": 1.0, "prawda": 1.0, "patiess": 1.0, "false": 0.0, "fałsz": 0.0, "aplams": 0.0}
_DATE = re.compile(
    r"(?:(?P<iso>\d{4}[-/.]\d\d?[-/.]\d\d?)|(?P<dotted>\d\d?\.\d\d?\.\d{4})\.?"
    r"|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?)(?:[ T]\d\d?:\d\d.*)?"
    r"|(?P<month>(?:19|20)\d\d-(?:0[1-9]|1[0-2]))"
)
# The units of true and false, and of a time such as 4:35.
TRUTH, TIME = "?", ":"


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?: \d{{3}})+|(?:[{group}]\d{{3}})+)"
    number = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+]?(?:{number})(?:[eE][-+]?\d{{1,3}})?", re.ASCII)


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_PLAIN = {mark: re.compile(rf"-?\d{{1,14}}(?:[{mark}]\d{{1,20}})?", re.ASCII) for mark in ".,"}
_COULD_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


class Numeral(NamedTuple):
    """A number's value if the decimal mark is a point, and if it is a comma. One may be None."""

    point: float | None
    comma: float | None
    # A currency, "%", "kg" or the like.
    unit: str = ""

    @property
    def doubtful(self) -> bool:
        """Such as 1,234."""
        return self.point != self.comma and self.point is not None and self.comma is not None

    @property
    def measured(self) -> bool:
        """Whether its unit is an unknown one, so that it may be a word such as 3rd."""
        return bool(self.unit) and not re.fullmatch(rf"[%{TRUTH}{TIME}]|{_CURRENCY}", self.unit)

    def value(self, mark: str = ".") -> float:
        first, second = (self.point, self.comma) if mark == "." else (self.comma, self.point)
        number = first if first is not None else second or 0.0
        return number / 100 if self.unit == "%" else number


def rounded(number: float) -> float:
    """To as many digits as a spreadsheet keeps, so that every kind of file gives the same."""
    return float(f"{number:.15g}") + 0.0


def plain_numbers(cells: Collection[Cell]) -> tuple[dict[Cell, float], str]:
    """Most of a column, read in bulk: bare numbers, and the decimal mark if they prove one."""
    values: dict[Cell, float] = {
        c: rounded(c) for c in cells if not isinstance(c, str) and abs(c) < 1e14
    }
    texts = [cell for cell in cells if isinstance(cell, str)]
    used = [mark for mark in ".," if mark in "".join(texts)]
    plain = list(filter(_PLAIN[used[0] if used else "."].fullmatch, texts))
    proven = len(used) == 1 and any(
        used[0] in text and not _COULD_BE_THOUSANDS.fullmatch(text) for text in plain
    )
    for text in plain if proven else filter(str.isdigit, plain):
        number = float(text.replace(",", "."))
        values[text] = rounded(number) if len(text) > 15 else number + 0.0
    return values, used[0] if proven else ""


def numeral(cell: Cell) -> Numeral | None:
    if not isinstance(cell, str):
        return Numeral(cell, cell)
    if len(cell) > _LONGEST:
        return None
    text = cell.strip().lstrip("'").translate(_PLAIN_MARKS)
    if (truth := _TRUTHS.get(text.casefold())) is not None:
        return Numeral(truth, truth, TRUTH)
    if bare := _bare(text):
        return bare
    if time := _TIME.fullmatch(text):
        count = 3600 * int(time[1] or 0) + 60 * int(time[2]) + float(time[3].replace(",", "."))
        return Numeral(count, count, TIME)
    # Accountants put a negative amount in brackets.
    dressed = _DRESSED.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))
    if not dressed or (dressed["before"] and dressed["after"]):
        return None
    bare = _bare(dressed["sign"] + dressed["digits"])
    return bare and bare._replace(unit=dressed["before"] or dressed["after"] or "")


def _bare(text: str) -> Numeral | None:
    digits = text.replace(" ", "")
    point = float(digits.replace(",", "")) if _WITH_POINT.fullmatch(text) else None
    comma = (
        float(digits.replace(".", "").replace(",", ".")) if _WITH_COMMA.fullmatch(text) else None
    )
    return None if point is None and comma is None else Numeral(point, comma)


def is_number(cell: Cell) -> bool:
    found = numeral(cell)
    return found is not None and not found.measured


def is_gap(cell: Cell) -> bool:
    """Whether it says that nothing is known: ?, NA, #DIV/0! and the like."""
    return isinstance(cell, str) and bool(_GAP.fullmatch(cell.strip()))


def is_word(cell: Cell) -> bool:
    """A formula with no value counts, as it may be a heading."""
    return isinstance(cell, Uncalculated) or not (numeral(cell) or is_gap(cell) or is_date(cell))


def is_date(cell: Cell) -> bool:
    return isinstance(cell, Dated) or (
        isinstance(cell, str) and bool(_DATE.fullmatch(cell.strip()))
    )


def day_number(cell: Cell) -> float | None:
    """As a spreadsheet counts days. None unless the order of day and month is certain."""
    found = _DATE.match(str(cell).strip())
    if found and (text := found["iso"] or found["dotted"] or found["month"]):
        parts = list(map(int, re.split(r"\D", text)))
        year, month, day, *_ = parts[::-1] if found["dotted"] else [*parts, 1]
        with suppress(ValueError):
            return (date(year, month, day) - date(1899, 12, 30)).days
    return None
