"""Workbooks of each kind, which calamine reads, and those that would swamp it."""

import re
import subprocess
import zipfile
from base64 import b64encode
from datetime import date, time
from io import BytesIO

import pytest

from parlour.core.sheets.files import read_grid
from parlour.hosts.offline.builder import wheels
from parlour.refusal import Malformed, TooLarge
from tests.network.test_table import SHEET, rezipped, xlsx
from tests.support.installing import ROOT
from tests.support.two_pythons import SEND
from tools.programs import GNUMERIC

TYPED = [[], [None, "Żak", 1.5, True], [None, date(2024, 1, 31), time(0, 4, 35), 7]]
CELLS = [(2, {1: "Żak", 2: 1.5, 3: "TRUE"}), (3, {1: "2024-01-31", 2: "0:04:35", 3: 7})]


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """As a spreadsheet program saves them."""
    folder = tmp_path_factory.mktemp("books")
    (folder / "typed.xlsx").write_bytes(xlsx(TYPED))
    saved = {kind: folder / f"saved.{kind}" for kind in ("xlsx", "xls", "ods")}
    for file in saved.values():
        subprocess.run([GNUMERIC.path(), folder / "typed.xlsx", file], check=True)
    return {kind: file.read_bytes() for kind, file in saved.items()}


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_each_kind_gives_the_same_cells_in_the_same_places(books, kind):
    assert read_grid(books[kind]).rows == CELLS
    with pytest.raises(Malformed, match="cannot be read as a table"):
        read_grid(books[kind][:700])


def ods(rows):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    return file.getvalue()


def repeated(rows, columns):
    cell = 'office:value-type="float" office:value="1"'
    return ods(
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {cell}/></table:table-row>'
    )


def with_rows(xml):
    return rezipped(SHEET, lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


# A few kilobytes each, until they are read.
SWOLLEN = [
    ("more than 40 MB", lambda: rezipped(SHEET, lambda xml: xml + b" " * 40_000_000)),
    ("too many empty", lambda: with_rows(b'<row r="999999"><c r="CQ999999"><v>1</v></c></row>')),
    ("too many empty", lambda: with_rows(b"<row r='999999'><c r='CQ999999'><v>1</v></c></row>")),
    ("too many empty", lambda: repeated(900_000, 100)),
    ("10,000 rows", lambda: repeated(10_200, 2)),
]


@pytest.mark.parametrize(("cause", "file"), SWOLLEN, ids=range(len(SWOLLEN)))
def test_a_swollen_workbook_is_refused(cause, file):
    with pytest.raises(TooLarge, match=cause):
        read_grid(file())


def test_both_hosts_have_the_same_versions():
    pins = re.findall(r"^\S+==\S+", wheels.PINS.read_text("utf-8"), re.MULTILINE)
    assert len(pins) == 2
    assert set(pins) <= set((ROOT / "constraints.txt").read_text("utf-8").split())


@pytest.mark.parametrize("server", ["static"], indirect=True)
def test_the_static_site_reads_every_kind_and_a_code_page_offline(page, books):
    page.goto("/network/")
    files = [*books.values(), "Żak,wielkość\n1,2\n3,5".encode("cp1250")]
    for file in files:
        given = ["network_understanding", {"choices": '{"header": 0}'}, b64encode(file).decode()]
        assert '"first_cells":["Żak",' in page.evaluate(SEND, given)["json"]
