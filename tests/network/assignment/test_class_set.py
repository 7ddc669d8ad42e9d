"""The workbooks that are handed out, and the teacher's key."""

import re
import zipfile
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.sheets.names import tidy
from parlour.core.text import ENGLISH
from parlour.languages import language
from parlour.network.assignment import questions, workbooks
from parlour.network.assignment.marking import mark
from parlour.network.assignment.returned import Returned
from parlour.network.assignment.students import read_students, students_of
from parlour.network.model import Network, Unit
from tests.support.students import cells_by_symbol


def named(book):
    found = {name: next(each.destinations) for name, each in book.defined_names.items()}
    return {name: book[sheet][cell].value for name, (sheet, cell) in found.items()}


@given(st.text(max_size=8), st.integers(0, questions.MAX_SEED))
def test_the_answers_are_the_models_and_every_weight_moves(student, seed):
    v = questions.givens_of(student, seed)
    units = [Unit((v[f"w{2 * n - 1}"], v[f"w{2 * n}"]), v[f"b{n}"]) for n in range(1, 5)]
    step = Network(units[:2], units[2:]).step((v["i1"], v["i2"]), (v["t1"], v["t2"]), v["η"], False)
    model, ours = questions.WORKING.values(step, v["η"], False), questions.worked_out(v)
    assert ours == pytest.approx({symbol: model[symbol] for symbol in ours}, abs=1e-15)
    assert all(abs(ours[f"w{n}′"] - v[f"w{n}"]) >= 0.0005 for n in range(1, 9))


def test_a_set_that_was_handed_out_keeps_its_numbers():
    assert list(questions.givens_of("Łucja", 7).values()) == [
        0.86,
        0.22,
        0.14,
        0.98,
        0.55,
        0.11,
        0.52,
        0.63,
        0.38,
        0.47,
        0.75,
        -0.83,
        0.28,
        0.78,
        0.69,
        0.65,
        0.84,
        0,
    ]
    others = [("Łucja", 8), ("Lucja", 7)]
    assert all(questions.givens_of(*other) != questions.givens_of("Łucja", 7) for other in others)


@pytest.mark.parametrize("code", ["en", "lv", "pl"])
def test_a_workbook_has_the_lessons_names_and_no_answer_anywhere(code):
    file = workbooks.exercise("=Ada", 7, language(code))
    cells = named(openpyxl.load_workbook(BytesIO(file)))
    givens = questions.givens_of("=Ada", 7)
    assert (cells["weight_3"], cells["learning_rate"]) == (givens["w3"], givens["η"])
    assert cells["student"] == "=Ada"
    blank = {name for name, value in cells.items() if value is None}
    assert len(blank) == 39
    assert blank >= {"error_before", *(f"new_weight_{n}" for n in range(1, 9))}
    with zipfile.ZipFile(BytesIO(file)) as parts:
        xml = "".join(parts.read(name).decode() for name in parts.namelist())
    assert "<f>" not in xml
    stored = {float(number) for number in re.findall(r"<v>(-?\d*\.\d+)</v>", xml)}
    assert stored == set(givens.values()) - {0}


def test_the_key_has_each_students_givens_and_answers():
    students = read_students(b"Ada\n=1+1")
    rows = list(openpyxl.load_workbook(BytesIO(workbooks.key(students, 7, ENGLISH))).active)
    assert [(cell.value, cell.data_type) for cell in rows[2][2:4]] == [("Ada", "s"), ("=1+1", "s")]
    column = {row[0].value: row[3].value for row in rows[3:]}
    assert column == pytest.approx(questions.worked_out(questions.givens_of("=1+1", 7)))
    handed_out = openpyxl.load_workbook(BytesIO(workbooks.exercise("=1+1", 7, ENGLISH))).active
    assert cells_by_symbol(handed_out).keys() == column.keys()


def test_each_printed_page_of_the_key_has_the_names_and_the_symbols():
    key = workbooks.key(read_students(b"Ada\n" * 30), 7, ENGLISH)
    sheet = openpyxl.load_workbook(BytesIO(key)).active
    assert (sheet.print_title_rows, sheet.print_title_cols) == ("$3:$3", "$A:$B")


def test_every_student_gets_a_file_that_any_system_can_hold():
    students = read_students(b"Ola\nola\nOla (2)\n../a/b\n..\\a\\b\nCON\nJo Jr.\n~$x")
    assert [file for _, file in students] == [
        *("Ola.xlsx", "ola (2).xlsx", "Ola (2) (2).xlsx", "__a_b.xlsx", "__a_b (2).xlsx"),
        *("_CON.xlsx", "Jo Jr_.xlsx", "_$x.xlsx"),
    ]


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=12).map(lambda text: tidy(f"A{text}")))
def test_any_name_comes_back_with_its_own_numbers(typed):
    [student] = students_of([typed])
    [marked] = mark([Returned(student.file, workbooks.exercise(student.name, 1, ENGLISH))])
    assert (marked["student"], marked["notes"]) == (student.name, [])
