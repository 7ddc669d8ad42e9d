"""The cells of an xlsx, xls or ods file, which calamine reads."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from parlour.core.sheets.grid import (
    Cell,
    Dated,
    Grid,
    SheetRow,
    Uncalculated,
    column_of,
    gathered,
    too_sparse,
    unreadable,
)
from parlour.core.text import t
from parlour.refusal import Malformed, Refusal, TooLarge, quote

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_SHEETS = 10
MAX_UNPACKED = 40_000_000
# calamine holds every cell between a sheet's outermost filled ones.
MAX_AREA = 3_000_000

_FILLED = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,10})"[^<>/]*>')
# A formula that gives "" is stored as text.
_NO_VALUE = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class _Glance(NamedTuple):
    """What calamine does not tell of an xlsx file."""

    # The place of the sheet that was open when the file was saved.
    open_sheet: int = 0
    # A script, unlike a spreadsheet, saves formulas without their values.
    uncalculated: bool = False


def read_book(data: bytes, chosen: str | None, wanted: Callable[[list[SheetRow]], bool]) -> Grid:
    """The sheet that was open when the file was saved, unless only another is `wanted`."""
    try:
        return _read(data, chosen, wanted)
    except Refusal:
        raise
    # Three libraries, each with errors of its own for a file that is cut short, locked or spoilt.
    except Exception as error:
        raise unreadable() from error


def _read(data: bytes, chosen: str | None, wanted: Callable[[list[SheetRow]], bool]) -> Grid:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    glance = _glance(data) if data.startswith(b"PK") else _Glance()
    book = load_workbook(BytesIO(data))
    shown = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
    if chosen is not None and chosen not in names:
        known = list(map(quote, names[:MAX_SHEETS]))
        raise Malformed(
            t("There is no sheet {name}. There are {all}.", name=quote(chosen), all=known)
        )
    opened = dict(enumerate(book.sheet_names)).get(glance.open_sheet)
    tried = [chosen] if chosen else sorted(names, key=lambda name: name != opened)
    first = Grid([])
    for name in tried[:MAX_SHEETS]:
        rows = gathered(_rows(book.get_sheet_by_name(name)))
        if glance.uncalculated:
            rows = _with_formulas(rows, data, name)
        grid = Grid(rows, sheet=name, sheets=names)
        if wanted(rows):
            return grid
        first = first if first.rows else grid
    return first


def _glance(data: bytes) -> _Glance:
    from zipfile import ZipFile

    archive, glance = ZipFile(BytesIO(data)), _Glance()
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise TooLarge(t("The workbook unpacks to more than 40 MB. Save the table as CSV."))
    for member in archive.infolist():
        if not re.fullmatch(r"xl/(workbook|worksheets/[^/]+)\.xml", member.filename):
            continue
        with archive.open(member) as file:
            xml = file.read(member.file_size)
        if opened := re.search(rb'activeTab="(\d+)"', xml):
            glance = glance._replace(open_sheet=int(opened[1]))
        if b"</f>" in xml and _NO_VALUE.search(xml):
            glance = glance._replace(uncalculated=True)
        columns, last_row = set(), b"0"
        for cell in _FILLED.finditer(xml):
            columns.add(cell[1])
            last_row = cell[2]
        if int(last_row) * max((column_of(c.decode()) + 1 for c in columns), default=0) > MAX_AREA:
            raise too_sparse()
    return glance


def _rows(sheet: "CalamineSheet") -> Iterator[SheetRow]:
    """A cell that is merged over several rows is stored in the first, and seen in them all."""
    if sheet.start is None:
        return
    if (sheet.total_height + 1) * sheet.width > MAX_AREA:
        raise too_sparse()
    last_rows = {start: end[0] for start, end in sheet.merged_cell_ranges or ()}
    merged: dict[int, tuple[int, Cell]] = {}
    # These begin with the sheet's first row, but with its first filled column.
    for row, values in enumerate(sheet.iter_rows()):
        cells = dict(_cells(enumerate(values, sheet.start[1])))
        if cells and last_rows:
            merged = {c: (last, cell) for c, (last, cell) in merged.items() if last >= row}
            merged |= {c: (last_rows.get((row, c), row), cell) for c, cell in cells.items()}
            cells = {c: merged[c][1] for c in sorted(merged)}
        if cells:
            yield SheetRow(row + 1, cells)


def _cells(values: Iterable[tuple[int, object]]) -> Iterator[tuple[int, Cell]]:
    for column, value in values:
        match value:
            case float():
                yield column, value
            case str() if value.strip():
                yield column, value.rstrip()
            case bool():
                yield column, str(value).upper()
            case int():
                yield column, float(value)
            case date():
                yield column, Dated(value)
            case time():
                yield column, _clock(datetime.combine(date.min, value) - datetime.min)
            case timedelta():
                yield column, _clock(value)


def _clock(span: timedelta) -> str:
    minutes, seconds = divmod(round(span.total_seconds(), 3), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")


def _with_formulas(rows: list[SheetRow], data: bytes, sheet: str) -> list[SheetRow]:
    """To calamine, a formula with no value is an empty cell. One that may give "" is left so."""
    from openpyxl import load_workbook

    by_number = dict(rows)
    for cells in load_workbook(BytesIO(data), read_only=True)[sheet].iter_rows():
        for cell in cells:
            if cell.data_type == "f" and cell.row and cell.column and '""' not in str(cell.value):
                row = by_number.setdefault(cell.row, {})
                row.setdefault(cell.column - 1, Uncalculated(cell.value))
    return gathered(SheetRow(n, dict(sorted(by_number[n].items()))) for n in sorted(by_number))
