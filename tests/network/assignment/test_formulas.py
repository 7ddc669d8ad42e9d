"""Our reading of formulas, held against LibreOffice's."""

import math
from io import BytesIO
from random import Random

import openpyxl
import pytest

from parlour.network.assignment.formulas import (
    FUNCTIONS,
    Calculation,
    Formula,
    Unreadable,
)
from tests.support.students import by_libreoffice

CELLS = {"A1": 0.37, "A2": -1.25, "A3": 2.0, "B1": 0.81, "B2": "word", "C1": "=A1*A3"}
WRITTEN = [
    *("-A3^2", "2^-A3^2", "2^3^A3", "1-A1-A2", "1/A1/A2", "--A1", "+A1*50%", "1.5E-3*$A$1+A$2"),
    *("A1+B3", "A1+B2", "A1/B3", "C1 + A1", "EXP(1000)", "SQRT(A2)", "A2^0.5", "EXP(-A1)"),
    *("SUM(A1:B3,1)", "PRODUCT(A1:B3)", "AVERAGE(A1:B3)", "SUMSQ(A1,A2)", "MAX(A2,-700)"),
    *("MIN(B3:A1)", "SUMPRODUCT(A1:A3,B1:B3)", "SUMPRODUCT(A1:A3,B1:B2)", "MAX(1,1/0)"),
    *("ABS(A2)", "LN(A3)", "TANH(A1)", "POWER(A2,2)", "ROUND(A2,1)", "ROUNDUP(A2,1)"),
    *("ROUNDDOWN(A1,1)", "TRUNC(A2)", 'IF(A1="",1,2)', 'IF(B3="",1,2)', "IF(A1<>A2,3,1/0)"),
    *("IF(A1>=A3,1)", "IF(A1<A3,1,2)", "IF(1/0,1,2)", "IFERROR(1/0,A1)", "IFERROR(A1,0)"),
]


def arithmetic(chance, depth=3):
    if depth == 0:
        return chance.choice(["A1", "A2", "A3", "-B1", "2", "0.5"])
    sign = chance.choice("+-*/")
    pattern = chance.choice(["{}{}{}", "({}{}{})", "-({}{}{})", "({}{}{})^2"])
    return pattern.format(arithmetic(chance, depth - 1), sign, arithmetic(chance, depth - 1))


def result(text, cells=CELLS):
    def content(address):
        held = cells.get(str(address))
        return Formula(held) if str(held).startswith("=") else held

    return Calculation(Formula(f"={text}"), "Sheet", content, None).result


def test_formulas_give_what_libreoffice_gives(tmp_path):
    assert [name for name in FUNCTIONS if f"{name}(" not in " ".join(WRITTEN)] == []
    chance = Random(1)
    texts = [*WRITTEN, *(arithmetic(chance) for _ in range(200))]
    book = openpyxl.Workbook()
    for cell, held in (CELLS | {f"E{n}": f"={text}" for n, text in enumerate(texts, 1)}).items():
        book.active[cell] = held
    saved = BytesIO(by_libreoffice({"sums": book}, tmp_path)["sums"])
    column = openpyxl.load_workbook(saved, data_only=True).active["E"]
    theirs = [math.nan if cell.data_type == "e" else float(cell.value) for cell in column]
    ours = {text: result(text) for text in texts}
    assert ours == pytest.approx(dict(zip(texts, theirs, strict=True)), nan_ok=True)


@pytest.mark.parametrize(
    "text",
    [
        *("", "SINH(A1)", "A1&A2", "#REF!*2", "[1]Other!A1", "SUM(A:A)", "A1:A3*2", "EXP(1,2)"),
        *("(A1", "A1)", "A1 A2", "SUM(A1:ZZZ999999)", "(" * 100 + "1" + ")" * 100, "D1", "D2"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_beyond_us_is_never_guessed(text):
    with pytest.raises(Unreadable):
        result(text, CELLS | {"D1": "=D1", "D2": "=" + "+".join(["C1"] * 400)})
