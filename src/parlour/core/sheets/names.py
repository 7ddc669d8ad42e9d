"""What one cell of a class list holds: a name, a group's label, or several names."""

import re
import unicodedata
from collections.abc import Sequence

from parlour.core.sheets.grid import Cell, SheetRow, as_text
from parlour.core.sheets.numerals import is_word

MAX_NAME = 60

CLASS = re.compile(r"\d{1,2}\W{0,2}[a-z]", re.IGNORECASE)
GROUP = re.compile(
    rf"{CLASS.pattern}(?: klase)?|girls|boys|dziewczęta|dziewczynki|chłopcy|meitenes|zēni"
    r"|(?:class|form|grade|group|year|team|table|row|set|klas[ae]|grupa|zespół|komanda) \S+"
    r"|\S+ (?:group|team|table|grupa|komanda)|pupils|students|names|uczniowie|skolēni",
    re.IGNORECASE,
)
_NO_GROUP = re.compile(
    r"teacher|tutor|staff|parent|subject|school|date|nauczyciel|wychowaw|przedmiot|szkoła"
    r"|skolotāj|audzinātāj|priekšmet|skola",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^\s*(?:\d{1,3}(?:[.):]\s*|\s+(?:[-–]\s+)?)|[-–*•·]\s+|•)(?=[^\W\d])")
_NEXT_NUMBER = re.compile(r"\s(?=(?:\d{1,3}[.)]? {0,9}|• ?)[^\W\d]{2})")
_ADDRESS = re.compile(r"(?<!\S)[<(]?[^\s@]+@[^\s@]+\.\S+")


def tidy(typed: str) -> str:
    words = typed.replace('"', "").split()
    seen = "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")
    return unicodedata.normalize("NFC", " ".join(seen.split())).strip(",; ")


def name_in(cell: Cell) -> str:
    """Without a number before it, or an e-mail address beside it."""
    text = _NUMBERING.sub("", tidy(as_text(cell)[: 10 * MAX_NAME]))
    return tidy(_ADDRESS.sub("", text)) or text


def is_name(cell: Cell) -> bool:
    name = name_in(cell)
    return is_word(name) and bool(re.search(r"[^\W\d_]", name)) and not re.search(r"[\d@]", name)


def mostly_names(cells: Sequence[Cell]) -> bool:
    filled = [cell for cell in cells if cell != ""]
    return 2 * sum(map(is_name, filled)) > len(filled)


def mostly_whole(cells: Sequence[Cell]) -> bool:
    """Whether most are names of two words or more."""
    filled = [cell for cell in cells if cell != ""]
    return 2 * sum(is_name(cell) and " " in name_in(cell) for cell in filled) > len(filled)


def without_labels(rows: Sequence[SheetRow]) -> tuple[list[SheetRow], list[str]]:
    """Takes "7a:" off "7a: Ada Oak, Ben Elm", and gives the labels that it took."""
    found = {row.number: parts for row in rows if (parts := _labelled(row))}
    lists = [label for label, row in found.values() if len(row.cells) > 1]
    plain = any(
        is_name(cell) and ":" not in as_text(cell)
        for row in rows
        if row.number not in found
        for cell in list(row.cells.values())[:1]
    )
    # Above a plain list, "7a: Mrs Fir" is a title.
    if plain and not any(map(GROUP.fullmatch, lists)) and len(lists) < 2:
        return list(rows), []
    labels = dict.fromkeys(label for label, _ in found.values())
    return [found[row.number][1] if row.number in found else row for row in rows], list(labels)


def _labelled(row: SheetRow) -> tuple[str, SheetRow] | None:
    (column, first), *others = row.cells.items()
    label, colon, rest = as_text(first).partition(":")
    if not colon or len(label) > MAX_NAME or label.strip().isdigit() or _NO_GROUP.search(label):
        return None
    cells: dict[int, Cell] = dict([(column, rest), *others] if rest.strip() else others)
    names = [part for cell in cells.values() for part in _parts(cell)]
    if not mostly_names(names) or not (names[1:] or GROUP.fullmatch(tidy(label))):
        return None
    return tidy(label), SheetRow(row.number, cells)


def one_to_a_row(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """A line such as "1. Ada Oak 2. Ben Elm" becomes two rows of the same number."""
    parted = []
    for row in rows:
        (column, first), *others = row.cells.items()
        names = [] if others else _parts(first)
        parted += [SheetRow(row.number, {column: name}) for name in names] or [row]
    return parted


def _parts(cell: Cell) -> list[Cell]:
    text = as_text(cell).strip()
    if len(text) > 200 * MAX_NAME:
        return [cell]
    numbered = _NEXT_NUMBER.split(text) if _NUMBERING.match(text) else []
    # In "1. Ada Oak 4. klase", the second part is no name.
    alike = len({name_in(part)[:1].isupper() for part in numbered}) == 1
    if numbered[1:] and alike and mostly_names(numbered):
        return [*numbered]
    spaced = re.split(r"\s{2,}", text)
    return [*spaced] if all(mostly_whole([part]) for part in spaced) else [cell]
