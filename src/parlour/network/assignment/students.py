"""A class's names, from a list as a teacher pastes or saves it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from parlour.core.text import t
from parlour.network.table.encodings import decode
from parlour.refusal import Malformed, TooLarge

MAX_STUDENTS, MAX_NAME, MAX_LIST = 200, 60, 100_000
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]|^[.~ ]+|[. ]+$')
WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(?= *(\.|$))", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    file: str


def read_students(listed: bytes) -> list[Student]:
    """A name a line. Namesakes become "Ola" and "Ola (2)"."""
    too_many = TooLarge(t("A class set is for at most {most} students.", most=MAX_STUDENTS))
    if len(listed) > MAX_LIST:
        raise too_many
    if listed.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Malformed(t("Give the names as plain text, one on each line."))
    names = [tidy(line) for line in decode(listed, None)[0].splitlines()]
    for number, name in enumerate(names, 1):
        if len(name) > MAX_NAME:
            why = t(
                "Line {line} is longer than {most} characters. Put one name on each line.",
                line=number,
                most=MAX_NAME,
            )
            raise Malformed(why)
    names = [name for name in names if name]
    if not names:
        raise Malformed(t("Give the names as plain text, one on each line."))
    if len(names) > MAX_STUDENTS:
        raise too_many
    names = _told_apart(names)
    stems = _told_apart(map(_fit_for_a_file, names))
    return [Student(name, f"{stem}.xlsx") for name, stem in zip(names, stems, strict=True)]


def tidy(typed: str) -> str:
    """Two columns of a spreadsheet, or a quoted cell of a CSV, make one name."""
    words = typed.replace('"', "").split()
    seen = "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")
    return unicodedata.normalize("NFC", " ".join(seen.split())).strip(",; ")


def _told_apart(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        tried = (f"{name} ({n})" if n > 1 else name for n in count(1))
        free = next(each for each in tried if each.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


def _fit_for_a_file(name: str) -> str:
    stem = NOT_IN_FILE_NAMES.sub("_", name)
    return f"_{stem}" if WINDOWS_DEVICE.match(stem) else stem
