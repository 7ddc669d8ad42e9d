"""Steps through a large JSON text, and parses one small value at a time.

`json.loads` would hold up every other player, and needs ten times the text's size. The libraries
that stream JSON have no compiled wheel for Pyodide, and put no limit on one value.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

# In characters. A game of the most moves fits, even if an editor has indented it.
LARGEST_VALUE = 4_000_000
SPACE = re.compile(r"[ \t\r\n]*")
# It turns NaN and Infinity away.
DECODER = json.JSONDecoder(parse_constant=int)


class Walk:
    """Whatever is not JSON is a `ValueError`."""

    def __init__(self, data: bytes) -> None:
        self._unread = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), newline="")
        self._text, self._at = "", 0
        self._is_all_read = False

    def fields(self) -> Iterator[str]:
        """Of the object that comes next. The caller walks past each one's value."""
        for _ in self._members("{", "}"):
            name, _ = self.value()
            self._expect(":")
            yield str(name)

    def items(self) -> Iterator[None]:
        """Of the list that comes next. The caller walks past each."""
        return self._members("[", "]")

    def value(self) -> tuple[Any, str]:
        """The next one, and its text."""
        self._peek()
        start = self._at
        value, self._at = DECODER.raw_decode(self._text, start)
        return value, self._text[start : self._at]

    def end(self) -> None:
        self._expect("")

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._expect(",")
                yield
        self._expect(closing)

    def _expect(self, sign: str) -> None:
        if self._peek() != sign:
            raise ValueError(sign)
        self._at += len(sign)

    def _peek(self) -> str:
        if len(self._text) - self._at < LARGEST_VALUE and not self._is_all_read:
            more = self._unread.read(2 * LARGEST_VALUE)
            self._text, self._at = self._text[self._at :] + more, 0
            self._is_all_read = not more
        if space := SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text[self._at : self._at + 1]
