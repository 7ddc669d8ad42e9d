"""Reads a board from a file, as editors, spreadsheets and `parlour fields deal` save it."""

import csv
import json
import re
import unicodedata

from parlour.core.sheets.decoding import decode
from parlour.core.text import t
from parlour.fields.board import EMPTY, Board
from parlour.refusal import Malformed, TooLarge

MAX_BYTES = 64 * 1024

# Comments, Markdown's fences, and Excel's note of the separator.
_ASIDES = ("#", "```", "sep=")
_END_OF_FILE = "\x1a"


def read_board(data: bytes) -> Board:
    if len(data) > MAX_BYTES:
        raise TooLarge(t("A board's file has at most {n} bytes.", n=MAX_BYTES))
    text = _decode(data)
    if text.lstrip().startswith(("{", "[")):
        return Board.of_rows(_json_lines(text))
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(_ASIDES)]
    return Board.of_rows(_unlabelled(_joined(lines)))


def _decode(data: bytes) -> str:
    text, _ = decode(data)
    # This also undoes a word processor's turning three dots into an ellipsis.
    text = unicodedata.normalize("NFKC", text)
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c != _END_OF_FILE)


def _json_lines(text: str) -> list[str]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    lines = found.get("board") if isinstance(found, dict) else found
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Malformed(t("In JSON, a board is a list of lines, alone or under “board”."))
    return lines


def _joined(lines: list[str]) -> list[str]:
    """A spreadsheet's rows without their separators. There, an empty cell may be left blank."""
    for separator in ",;\t":
        inside = re.compile(rf"[^\s{separator}] *{separator}+ *[^\s{separator}]")
        if any(inside.search(line) for line in lines):
            rows = [
                [cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)
            ]
            while any(rows) and not any(row[-1] for row in rows if row):
                rows = [row[:-1] for row in rows]
            return ["".join(cell or EMPTY for cell in row) for row in rows if any(row)]
    return lines


def _unlabelled(lines: list[str]) -> list[str]:
    """Without the row numbers and column letters with which a terminal shows a board."""
    rows = [re.fullmatch(rf"\s*{n}(\D+)", line) for n, line in enumerate(lines[-2::-1], 1)]
    if rows and all(rows) and lines[-1].split()[:1] == ["a"]:
        return [row[1] for row in reversed(rows) if row]
    return lines
