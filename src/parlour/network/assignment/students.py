"""A class's students, each with a name and a file of their own."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from parlour.core.sheets.pupils import read_class_list

NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]|^[.~ ]+|[. ]+$')
WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(?= *(\.|$))", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    file: str


def read_students(listed: bytes | str, language: str = "en") -> list[Student]:
    return students_of(read_class_list(listed, language).names)


def students_of(names: Iterable[str]) -> list[Student]:
    """Namesakes become "Ola" and "Ola (2)"."""
    names = _told_apart(names)
    stems = _told_apart(map(_fit_for_a_file, names))
    return [Student(name, f"{stem}.xlsx") for name, stem in zip(names, stems, strict=True)]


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
