"""The cells of an xlsx file, read within limits.

openpyxl builds a whole row before its reader can count it, which took 38 s and 1.9 GB for a file
of 28 KB. Here each part's tags are counted before it is parsed.
"""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, cached_property
from io import BytesIO
from typing import NamedTuple
from xml.parsers import expat

from parlour.core.text import t
from parlour.network.table.grid import (
    MAX_ROW_LENGTH,
    MAX_ROWS,
    Cell,
    Dated,
    SheetRow,
    Uncalculated,
    gathered,
    too_sparse,
    unreadable,
)
from parlour.refusal import Refusal, TooLarge

MAX_UNPACKED = 25_000_000
MAX_TEXT_AND_STYLES = 3_000_000
# In all the parts that are read: enough for 10,000 rows of 50 numbers.
MAX_ELEMENTS = 1_050_000
# An element outside the sheets is kept whole, and counts as this many.
KEPT_COST = 4
MAX_DEPTH, MAX_NAMES = 50, 2_000
# No tag or cell is this long.
CHUNK = 400_000
# The built-in number formats that show a date or a time.
DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59)}
DAY_ZERO = datetime(1899, 12, 30)

# By row number and column. A cell that shares the formula of another has only "=".
Formulas = dict[tuple[int, int], str]


class _Element(NamedTuple):
    # The names from the root down to its own, without their prefixes.
    path: tuple[str, ...]
    attributes: dict[str, str]
    text: list[str]


class Book:
    def __init__(self, data: bytes, max_elements: int = MAX_ELEMENTS) -> None:
        self._elements_left = max_elements
        with _or_unreadable():
            self._archive = zipfile.ZipFile(BytesIO(data))
            self._members = {m.filename.lower(): m for m in self._archive.infolist()}
            self._check_sizes()
            main = next(path for kind, path in self._links("").values() if kind == "officeDocument")
            links = self._links(main)
            self._parts = dict(links.values())
            # The visible worksheets' paths, by name.
            self.sheets: dict[str, str] = {}
            # Each defined name and what it stands for. A copied sheet brings the same names again.
            self.names: list[tuple[str, str]] = []
            names, opened, self._day_zero = [], 0, DAY_ZERO
            for path, attributes, text in self._elements(main):
                if path[-1] == "workbookView":
                    opened = int(attributes.get("activeTab", 0))
                elif path[-1] == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                    self._day_zero = datetime(1904, 1, 1)
                elif path[-1] == "definedName":
                    self.names.append((attributes["name"], "".join(text)))
                elif path[-2:] == ("sheets", "sheet"):
                    names.append(attributes["name"])
                    kind, part = links.get(attributes["id"], ("", ""))
                    if kind == "worksheet" and attributes.get("state", "visible") == "visible":
                        self.sheets[names[-1]] = part
            # The one that was open when the file was saved.
            self.open_sheet = dict(enumerate(names)).get(opened)

    def rows(self, sheet: str) -> list[SheetRow]:
        merged: list[str] = []
        with _or_unreadable():
            rows = gathered(self._rows(self.sheets[sheet], {}, merged))
            return gathered(_filled_down(rows, merged)) if merged else rows

    def rows_and_formulas(self, sheet: str) -> tuple[list[SheetRow], Formulas]:
        formulas: Formulas = {}
        with _or_unreadable():
            return gathered(self._rows(self.sheets[sheet], formulas, [])), formulas

    def _check_sizes(self) -> None:
        sizes = {name: member.file_size for name, member in self._members.items()}
        if sum(sizes.values()) > MAX_UNPACKED:
            raise TooLarge(t("The workbook unpacks to more than 25 MB."))
        if sum(sizes[n] for n in sizes if re.search("strings|styles", n)) > MAX_TEXT_AND_STYLES:
            raise TooLarge(t("The workbook has over 3 MB of text and styles. Save it as CSV."))

    def _parse(self, part: str, parser: expat.XMLParserType, cost: int) -> Iterator[None]:
        """Feeds the part to the parser, and pauses after each chunk."""
        member = self._members[part.lower()]
        # zipfile can bound only these two while it unpacks, and only when it is given a size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unreadable()
        with self._archive.open(member) as file:
            xml = file.read(member.file_size)
        elements = xml.count(b"<") - xml.count(b"</")
        self._elements_left -= cost * max(elements, xml.count(b"=") // 3)
        if self._elements_left < 0:
            raise TooLarge(
                t("The workbook has too many cells, empty ones included. Save the table as CSV.")
            )
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse
        for start in range(0, len(xml), CHUNK):
            chunk = xml[start : start + CHUNK]
            if (len(chunk) == CHUNK and b"<" not in chunk) or len(parser.intern) > MAX_NAMES:
                raise unreadable()
            parser.Parse(chunk, False)
            yield
        parser.Parse(b"", True)
        yield

    def _elements(self, part: str | None) -> list[_Element]:
        """All of a small part, in order."""
        if part is None:
            return []
        found: list[_Element] = []
        inside = [_Element((), {}, [])]

        def start(name: str, attributes: dict[str, str]) -> None:
            if len(inside) > MAX_DEPTH:
                raise unreadable()
            plain = {_local(key): value for key, value in attributes.items()}
            inside.append(_Element((*inside[-1].path, _local(name)), plain, []))
            found.append(inside[-1])

        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: inside.pop()
        parser.CharacterDataHandler = lambda text: inside[-1].text.append(text)
        for _ in self._parse(part, parser, KEPT_COST):
            pass
        return found

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by its id."""
        folder, name = posixpath.split(part)
        return {
            link["Id"]: (
                link["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for path, link, _ in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if path[-1] == "Relationship"
        }

    @cached_property
    def _strings(self) -> list[str]:
        strings: list[list[str]] = []
        for path, _, text in self._elements(self._parts.get("sharedStrings")):
            if path[-1] == "si":
                strings.append([])
            # rPh is a guide to pronunciation.
            elif path[-1] == "t" and "rPh" not in path:
                strings[-1] += text
        return [_unescaped("".join(pieces)) for pieces in strings]

    @cached_property
    def _date_styles(self) -> set[str | None]:
        elements = self._elements(self._parts.get("styles"))
        dated = {str(number): True for number in DATE_FORMATS} | {
            given["numFmtId"]: _shows_a_date(given["formatCode"])
            for path, given, _ in elements
            if path[-2:] == ("numFmts", "numFmt")
        }
        styles = (given for path, given, _ in elements if path[-2:] == ("cellXfs", "xf"))
        return {str(n) for n, given in enumerate(styles) if dated.get(given.get("numFmtId", ""))}

    def _rows(self, part: str, formulas: Formulas, merged: list[str]) -> Iterator[SheetRow]:
        """Adds the sheet's formulas to `formulas`, and its ranges of merged cells to `merged`."""
        finished: list[SheetRow] = []
        cells: dict[int, Cell] = {}
        cell: dict[str, str] = {}
        number = column = depth = 0
        inside, stored, formula = "", "", None

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal cell, number, column, depth, inside, stored, formula
            inside = _local(name) if ":" in name else name
            depth += 1
            if inside == "c":
                cell, stored, formula = attributes, "", None
                column = column_of(cell["r"].rstrip("0123456789")) if "r" in cell else column + 1
            elif inside == "f":
                formula = "="
            elif inside == "row":
                number, column = int(float(attributes.get("r", number + 1))), -1
            elif inside == "mergeCell":
                merged.append(attributes.get("ref", ""))
            if depth > MAX_DEPTH:
                raise unreadable()

        def characters(text: str) -> None:
            nonlocal stored, formula
            if inside == "v" or inside == "t":
                stored += text
            elif inside == "f":
                formula = f"{formula}{text}"

        def end(name: str) -> None:
            nonlocal cells, depth, inside
            name, inside = _local(name) if ":" in name else name, ""
            depth -= 1
            if name == "c":
                if column >= MAX_ROW_LENGTH:
                    raise too_sparse()
                if formula:
                    formulas[number, column] = formula
                # Most cells are bare numbers, with nothing but their address.
                if stored and len(cell) == 1 and "r" in cell:
                    cells[column] = float(stored)
                elif stored and (value := self._value(stored, cell)) != "":
                    cells[column] = value
                # A formula that gives "" is stored as text.
                elif formula and cell.get("t", "n") == "n":
                    cells[column] = Uncalculated(formula)
            elif name == "row":
                if number > MAX_ROWS:
                    raise too_sparse()
                if cells:
                    finished.append(SheetRow(number, cells))
                    cells = {}

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters
        for _ in self._parse(part, parser, 1):
            yield from finished
            finished.clear()

    def _value(self, stored: str, cell: dict[str, str]) -> Cell:
        match cell.get("t", "n"):
            case "n" if cell.get("s") in self._date_styles and 0 <= float(stored) < 1e6:
                moment = self._day_zero + timedelta(seconds=round(float(stored) * 86_400))
                shown = moment.time() if float(stored) < 1 else moment
                return Dated(str(shown).removesuffix(" 00:00:00"))
            case "n":
                return float(stored)
            case "s":
                return self._strings[int(stored)].rstrip()
            case "b":
                return "TRUE" if stored in ("1", "true") else "FALSE"
            case "d":
                return Dated(stored)
        return _unescaped(stored).rstrip()


def _filled_down(rows: list[SheetRow], merged: list[str]) -> Iterator[SheetRow]:
    """A cell that is merged over several rows is stored in the first, and seen in them all."""
    ranges = (re.fullmatch(r"([A-Z]+)(\d+):[A-Z]+(\d+)", text) for text in merged)
    ends = {(int(found[2]), column_of(found[1])): int(found[3]) for found in ranges if found}
    above: dict[int, tuple[int, Cell]] = {}
    for number, cells in rows:
        above = {c: (end, cell) for c, (end, cell) in above.items() if end >= number}
        above |= {c: (ends.get((number, c), 0), cell) for c, cell in cells.items()}
        yield SheetRow(number, {c: above[c][1] for c in sorted(above)})


@contextmanager
def _or_unreadable() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        # From a part that is cut short, locked, missing or not what it should be.
        ArithmeticError,
        EOFError,
        LookupError,
        RuntimeError,
        StopIteration,
        ValueError,
    ) as error:
        raise unreadable() from error


def _refuse(*_: object) -> None:
    """A document type could declare entities that swell without end."""
    raise unreadable()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


@cache
def column_of(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise unreadable()
    return sum(26**i * (ord(c) - ord("A") + 1) for i, c in enumerate(reversed(letters))) - 1


def _unescaped(text: str) -> str:
    return re.sub("_x(00[0-9A-F]{2})_", lambda code: chr(int(code[1], 16)), text)


def _shows_a_date(number_format: str) -> bool:
    codes = re.sub(r'"[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*].', "", number_format[:255])
    return bool(re.search("[dmyhs]", codes, re.IGNORECASE))
