"""The files that came back, with any zip among them unpacked, all within limits."""

import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from parlour.core.text import Phrase, t
from parlour.refusal import Malformed, TooLarge

MAX_FILES = 200
# Of one workbook, and of all of them, packed or unpacked.
MAX_EACH, MAX_ALL = 20_000_000, 100_000_000
# Of the part of a workbook that lists its sheets and defined names.
MAX_NAMES = 1_000_000
# What systems and open spreadsheet programs leave beside people's files.
LITTER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
NAMED_IN_UTF_8 = 0x800


class Returned(NamedTuple):
    name: str
    # Or why it cannot be had.
    content: bytes | Phrase


def unpack(files: Iterable[Returned]) -> list[Returned]:
    # Twice, since a learning platform zips what was handed in, and that may be a zip.
    found = _unzipped(_unzipped(files))
    if not found:
        raise Malformed(t("There are no files to mark."))
    found = [Returned(file.name, _a_lesson()) if _is_a_lesson(file) else file for file in found]
    # A workbook that is too large by itself is never opened, and must not stop the others.
    sizes = [_unpacked_size(file) for file in found]
    check_amount(len(found), sum(size for size in sizes if size <= MAX_EACH))
    return [
        file if size <= MAX_EACH else Returned(file.name, too_large())
        for file, size in zip(found, sizes, strict=True)
    ]


def check_amount(files: int, size: int) -> None:
    if files > MAX_FILES:
        raise TooLarge(t("At most {most} files can be marked at once.", most=MAX_FILES))
    if size > MAX_ALL:
        raise TooLarge(t("The files unpack to more than 100 MB. Mark fewer at once."))


def too_large() -> Phrase:
    return t("This file is too large. Remove its pictures and extra sheets, and save it again.")


def damaged() -> Phrase:
    return t("This file is damaged, or has a password. Ask for it again.")


def _a_lesson() -> Phrase:
    return t("This is the lesson’s workbook, not one of a class set. Ask for the one handed out.")


def _is_a_lesson(file: Returned) -> bool:
    """Told by its defined names, since its training may be far too long to read."""
    if isinstance(file.content, bytes):
        with suppress(KeyError, *BROKEN_ZIP):
            archive = zipfile.ZipFile(BytesIO(file.content))
            member = archive.getinfo("xl/workbook.xml")
            if member.file_size <= MAX_NAMES and isinstance(
                xml := _content(archive, member), bytes
            ):
                return b'name="final_error"' in xml and b'name="student"' not in xml
    return False


def _unzipped(files: Iterable[Returned]) -> list[Returned]:
    found: list[Returned] = []
    for file in files:
        if file.name.lower().endswith(".zip") and isinstance(file.content, bytes):
            found += _members(file.name, file.content, found)
        elif not LITTER.search(file.name):
            found.append(file)
        check_amount(len(found), sum(map(_length, found)))
    return found


def _members(name: str, packed: bytes, before: list[Returned]) -> list[Returned]:
    try:
        archive = zipfile.ZipFile(BytesIO(packed))
    except BROKEN_ZIP:
        return [Returned(name, damaged())]
    members = [m for m in archive.infolist() if not (m.is_dir() or LITTER.search(_path(m)))]
    size = sum(member.file_size for member in members if member.file_size <= MAX_EACH)
    check_amount(len(before) + len(members), sum(map(_length, before)) + size)
    return [Returned(_path(member), _content(archive, member)) for member in members]


def _path(member: zipfile.ZipInfo) -> str:
    path = member.filename.replace("\\", "/").removeprefix("./")
    if not member.flag_bits & NAMED_IN_UTF_8:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            return path.encode("cp437").decode()
    return path


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | Phrase:
    if member.file_size > MAX_EACH:
        return too_large()
    # zipfile can bound only these two while it unpacks, and only when it is given a size.
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with suppress(*BROKEN_ZIP), archive.open(member) as file:
            return file.read(member.file_size)
    return damaged()


def _length(file: Returned) -> int:
    return len(file.content) if isinstance(file.content, bytes) else 0


def _unpacked_size(file: Returned) -> int:
    if isinstance(file.content, bytes) and len(file.content) <= MAX_EACH:
        with suppress(*BROKEN_ZIP):
            return sum(m.file_size for m in zipfile.ZipFile(BytesIO(file.content)).infolist())
    return _length(file)
