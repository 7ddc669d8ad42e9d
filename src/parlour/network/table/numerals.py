"""Numbers as people write them: with a decimal point or comma, and with thousands marks."""

import re
from typing import NamedTuple

_PLAIN_MARKS = str.maketrans("\u2212\u2013\u00a0\u202f\u2009", "--   ")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?: \d{{3}})+|(?:[{group}]\d{{3}})+)"
    number = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+]?(?:{number})(?:[eE][-+]?\d{{1,3}})?", re.ASCII)


_OTHER = {".": ",", ",": "."}
_PATTERNS = {decimal: _pattern(decimal, group) for decimal, group in _OTHER.items()}
_LONGEST = 60


def readings(text: str) -> dict[str, float]:
    """The text's value under each decimal mark with which it makes sense."""
    if len(text) > _LONGEST:
        return {}
    text = text.strip().translate(_PLAIN_MARKS)
    return {
        mark: float(text.replace(" ", "").replace(_OTHER[mark], "").replace(mark, "."))
        for mark, pattern in _PATTERNS.items()
        if pattern.fullmatch(text)
    }


class Habits(NamedTuple):
    """The marks that a column or a table uses beyond doubt, for decimals and for thousands."""

    decimal: set[str]
    thousands: set[str]

    def learn(self, text: str, mark: str) -> None:
        """From a text that makes sense only with this decimal mark."""
        self.decimal.add(mark)
        if _OTHER[mark] in text:
            self.thousands.add(_OTHER[mark])


def settle(text: str, column: Habits, table: Habits, separator: str) -> float | None:
    """What a text such as 1,234 means, or None if the file does not show it."""
    mark = "," if "," in text else "."
    other = _OTHER[mark]
    usual = {",": ".", "\t": ".", ";": ","}.get(separator, "")
    decimal = column.decimal or table.decimal or {usual}
    if decimal == {mark}:
        return readings(text)[mark]
    # A stray 2.345 among decimal commas may be a slip, so thousands need evidence of their own.
    if decimal == {other} and mark in table.thousands:
        return readings(text)[other]
    if table.decimal == {"."} and mark == separator:
        return readings(text)[other]
    return None
