"""The rows of the long tables, written as XML from one template for each table.

XlsxWriter takes 15 µs over a cell, which made 9 s of the `patch` workbook. So it writes only each
table's last row, in blank cells that carry the styles, and `with_rows` puts the table there.
"""

import re
import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from io import BytesIO
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name


class LongColumn(NamedTuple):
    """What a column of a long table holds in every row."""

    style: str
    # `{row}` stands for the row's number, `{above}` for the one before, and `{since}` for the first
    # of its table's window.
    formula: str = ""
    text: bool = False


class LongTable(NamedTuple):
    # Counted from 0.
    first_row: int
    fields: Sequence[LongColumn]
    # The stored values.
    rows: Sequence[Sequence[float | str]]
    # The earliest row that a running mean may take in, and the most rows.
    window: tuple[int, int] = (0, 1)

    @property
    def last_row(self) -> int:
        return self.first_row + len(self.rows) - 1


def with_rows(book: BytesIO, sheets: Sequence[Sequence[LongTable]]) -> bytes:
    """The workbook, with each sheet's tables in place of their last rows."""
    tables = {f"xl/worksheets/sheet{n}.xml": sheet for n, sheet in enumerate(sheets, 1)}
    file = BytesIO()
    with (
        zipfile.ZipFile(book) as draft,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as whole,
    ):
        for name in draft.namelist():
            rest = draft.read(name)
            with whole.open(name, "w") as part:
                for table in tables.get(name, ()):
                    last = rb'<row r="%d"[^>]*>(.*?)</row>' % (table.last_row + 1)
                    before, cells, rest = re.split(last, rest, maxsplit=1)
                    part.write(before)
                    part.writelines(_xml(table, re.findall(r' s="(\d+)"', cells.decode())))
                part.write(rest)
    return file.getvalue()


def _xml(table: LongTable, styles: Sequence[str]) -> Iterator[bytes]:
    styled = zip(table.fields, styles, strict=True)
    cells = "".join(_cell(column, field, style) for column, (field, style) in enumerate(styled))
    template = f'<row r="{{row}}">{cells}</row>'
    has_text = any(field.text for field in table.fields)
    earliest, span = table.window
    for number, values in enumerate(table.rows, table.first_row + 1):
        since = max(earliest + 1, number - span + 1)
        row = template.replace("{row}", str(number)).replace("{above}", str(number - 1))
        filling = tuple(map(_escaped, values) if has_text else values)
        yield (row.replace("{since}", str(since)) % filling).encode()


def _cell(column: int, field: LongColumn, style: str) -> str:
    start = f'<c r="{xl_col_to_name(column)}{{row}}" s="{style}"'
    formula = field.formula and f"<f>{escape(field.formula, False).replace('%', '%%')}</f>"
    if not field.text:
        return f"{start}>{formula}<v>%.16G</v></c>"
    if formula:
        return f'{start} t="str">{formula}<v>%s</v></c>'
    return f'{start} t="inlineStr"><is><t>%s</t></is></c>'


def _escaped(value: float | str) -> float | str:
    if not isinstance(value, str):
        return value
    # A spreadsheet would read _x0041_ as the letter A.
    return re.sub("(?=_x[0-9a-fA-F]{4}_)", "_x005F", escape(value, False))
