import io
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from parlour.network import read_table
from parlour.refusal import Malformed, Refusal, TooLarge

CLEAN = "size,price,sold\n1.5,1200,0\n-2.25,35.5,1\n3,4000.75,1\n"
POLISH = CLEAN.replace(",", ";").replace(".", ",")
NAMES = ["size", "price", "sold"]
ROWS = [[1.5, 1200, 0], [-2.25, 35.5, 1], [3, 4000.75, 1]]


def xlsx(*sheets, active=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file := io.BytesIO())
    return file.getvalue()


def rezipped(data, change, part="sheet1"):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return file.getvalue()


SHEET = xlsx([NAMES, *ROWS])
SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": POLISH,
    "tabs and decimal commas": POLISH.replace(";", "\t"),
    "quoted decimal commas": 'size,price,sold\n"1,5",1200,0\n"-2,25","35,5",1\n3,"4000,75",1',
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "sep= line": "sep=;\r\n" + POLISH,
    "sep= line after a mark": "\ufeffsep=:\n" + CLEAN.replace(",", ":"),
    "title": "Sales in 2024\n\n" + CLEAN,
    "title with commas": "Ice cream, by size, in spring\n" + CLEAN,
    "padded title": "Lody, wiosna;;\n;;\n" + POLISH,
    "notes above": "Year,2024\nShop,Riga\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "empty columns": "\n".join(f",{line},," for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": 'size, "price", "sold"\n' + CLEAN.partition("\n")[2],
    "columns lined up with spaces": CLEAN.replace(",", " ").replace(" 1", "   1"),
    "headings as a comment": "# " + CLEAN.replace(",", " "),
    "doubled tabs": CLEAN.replace(",", "\t").replace("\t1", "\t\t1"),
    "the header again": CLEAN.replace("3,4000", "size,price,sold\n3,4000"),
    "a footnote": CLEAN + "\nSource: our shop\n",
    "true minus": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("1200", "1.2E+03"),
    "spaced thousands": POLISH.replace("1200", "1 200").replace("4000", "4\u00a0000"),
    "dotted thousands": POLISH.replace("1200", "1.200").replace("4000", "4.000"),
    "comma thousands": CLEAN.replace("1200", '"1,200"'),
    **{code: POLISH.encode(code) for code in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "xlsx": SHEET,
    "xlsx with a title and gaps": xlsx(
        [["Sales", 2024], [], [None, *NAMES], *([None, *r] for r in ROWS)]
    ),
    "xlsx with numbers as text": xlsx([line.split(";") for line in POLISH.splitlines()]),
    "xlsx behind a cover sheet": xlsx([["About"]], [NAMES, *ROWS]),
    "xlsx saved on its second sheet": xlsx([[1, 2], [3, 4]], [NAMES, *ROWS], active=1),
    "xlsx that misstates its size": rezipped(SHEET, lambda xml: xml.replace(b"A1:C4", b"A1:B2")),
}


def read(data):
    return read_table(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize("kind", SAME)
def test_a_file_as_people_save_it_gives_the_clean_result(kind):
    assert read(SAME[kind]) == (NAMES, ROWS)


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp1250", ["wielkość", "cena w zł", "sprzedaż"]),
        ("cp1250", ["część", "b", "c"]),
        ("cp1257", ["izmērs", "cena €", "pārdošana"]),
        ("cp1257", ["ķēde", "m²", "c"]),
        ("cp1252", ["Price (£)", "m³", "c"]),
        ("cp1252", ["año", "crème", "c"]),
        ("cp1250", ["młyn", "Łódź", "zł"]),
        ("cp1252", ["café", "m²", "größe"]),
    ],
)
def test_windows_code_pages_are_told_apart(code_page, names):
    text = POLISH.replace("size;price;sold", ";".join(names))
    language = {"cp1250": "pl", "cp1257": "lv", "cp1252": "en"}[code_page]
    assert read_table(text.encode(code_page), language=language) == (names, ROWS)


def test_a_table_may_have_no_header():
    assert read(CLEAN.partition("\n")[2]) == (["A", "B", "C"], ROWS)


@pytest.mark.parametrize(
    "text", ["x,y\n1.234,1\n5,0", "x;y\n1,234;1\n5;0", "x\ty\n1,234\t0,5\n5\t0"]
)
def test_three_decimals_are_decimals_where_the_file_shows_it(text):
    assert read(text).rows[0][0] == 1.234


def test_a_formula_gives_its_stored_value_and_a_heading_stays_text():
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_string(0, 0, "=1+1")
        sheet.write_column(1, 0, [1, 2])
        sheet.write_column(0, 1, ["y", 3])
        sheet.write_formula(2, 1, "=A3*3", None, 6)
    assert read(file.getvalue()) == (["=1+1", "y"], [[1, 3], [2, 6]])
    assert read(xlsx([["=1+1", "y"], [1, 3], [2, 6]])).names == ["=1+1", "y"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.replace("35.5", "cheap"), r"Row 3, column B \(price\): “cheap” is not a number"),
        ("Title\n\n" + CLEAN.replace("1.5", "big"), r"Row 4, column A \(size\)"),
        *[(CLEAN.replace("35.5", bad), "Row 3, column B") for bad in ("inf", "1_0", "5²")],
        (CLEAN.replace("35.5", "1e999"), "Row 3, column B.*too large"),
        ("Title\nx,y\n1 kg,2 kg\n1,2\n3,4", "Row 3, column A"),
        ("1,two\n3,4\n5,6", "Row 1, column B"),
        ('x,y\n"1,234",1\n5,0', r"Row 2, column A \(x\): “1,234” may be.*Write 1,2340 or 1234"),
        ("x;y\n1.234;1\n5;0", "Row 2, column A.*may be a decimal"),
        ("x;y\n2.345;1\n1,5;0", "Row 2, column A.*may be a decimal"),
        ("x,y\n1,5,2\n3,5,4", "Row 2, column C.*semicolons"),
        ("x,y\ncm,kg\n1,2\n3,4", "Rows 1 and 2 both look like the header"),
        ('x,y\n1,2\n3,"4\n5,6\n', "Row 3, column B"),
        ('x,y\n1,2\n"' + "3,4\n" * 50_000, "Row 3 has a very long cell"),
        (xlsx([NAMES, *ROWS, [date(2024, 5, 1), 1, 1]]), "Row 5, column A.*a date"),
        (xlsx([NAMES, *ROWS, [1, "=A5", 1]]), "Row 5, column B.*no stored value"),
        ('"a\nb","c\n\nd"\n1,2\n3,4\nx,5', "Row 4, column A"),
        ("x;y\n1 zł;1\n2 €;0", "Row 3, column A.*another unit"),
        ("1,2\n3,5,4\n5,6", "Row 2, column C.*longer than the others"),
        ("x,y\n1,?\n2,4", r"Fewer than two rows have no gaps.*B \(y\)"),
        ("x,y\n1,4:35\n2,4:20\n3,5", "Row 4, column B.*another unit"),
        ("x,y\n1,a\n2,a\n3,a", "only one class"),
        (
            xlsx([[1, 2], [3, 4]], [NAMES, [1, "a", 1], *ROWS], active=1),
            "“Sheet1”: Row 2, column B",
        ),
        ("", "no rows of numbers"),
        ("x,y\n", "no rows of numbers"),
        ("x,y\n1,2", "at least two rows"),
        (SHEET[:-40], "cannot be read as a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0" + b"x" * 99, "cannot be read as a table"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "file",
)
def test_a_fault_is_named_with_its_place(data, message):
    with pytest.raises(Malformed, match=message):
        read(data)


PAST_A_LIMIT = {
    "5 MB": lambda: b"1,2\n" * 1_250_001,
    "10,000 rows": lambda: "x,y\n" + "1,2\n" * 10_001,
    "100 columns": lambda: (",".join("1" * 101) + "\n") * 3,
    "700,000 filled": lambda: (",".join("1" * 71) + "\n") * 10_000,
    "make 65 inputs": lambda: (",".join("1" * 66) + "\n") * 3,
    "at most 10 classes": lambda: "".join(f"{n},{'abcdefghijk'[n % 11]}\n" for n in range(33)),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(limit):
    with pytest.raises(TooLarge, match=limit):
        read(PAST_A_LIMIT[limit]())


def test_the_most_rows_are_read():
    assert len(read("Title\nx,y\n" + "1,2\n" * 10_000).rows) == 10_000


NUMBERS = st.integers(-(10**7), 10**7).flatmap(lambda n: st.sampled_from([n, n / 10, n / 1000]))


@given(
    st.lists(st.tuples(NUMBERS, NUMBERS), min_size=2, max_size=6),
    st.sampled_from([(",", "."), ("\t", "."), (";", ",")]),
)
def test_any_numbers_come_back(rows, marks):
    separator, decimal = marks
    lines = [separator.join(map(str, row)).replace(".", decimal) for row in [("x", "y"), *rows]]
    assert read("\n".join(lines)).rows == list(map(list, rows))


@given(st.binary() | st.text('01,.;\t\n\r"-e xsep='))
def test_any_file_is_read_or_refused(data):
    with suppress(Refusal):
        names, rows = read(data)
        assert {len(row) for row in rows} == {len(names)}
