"""A formula is judged by what it does, whatever the other cells hold. LibreOffice saves each."""

from itertools import pairwise
from random import Random

import pytest

from parlour.core.text import ENGLISH
from parlour.network.assignment import workbooks
from parlour.network.assignment.marking import mark
from parlour.network.assignment.questions import ANSWER_NAMES, GIVEN_NAMES, LINES
from parlour.network.assignment.returned import Returned
from tests.support.releases import for_a_release
from tests.support.students import by_libreoffice, filled

ADA = workbooks.exercise("Ada", 7, ENGLISH)
PRINTED = {line.symbol: line.pattern.format(*line.uses) for line in LINES}
USUAL_SLIPS = {
    **{f"w{n}′": f"=w{n}+η*∂E/∂w{n}" for n in range(1, 9)},
    **{unit: f"=1/(1+exp(net {unit}))" for unit in ("h1", "h2", "o1")},
    **{f"E{n}": f"=(t{n}-o{n})^2" for n in (1, 2)},
    **{f"∂E/∂o{n}": f"=t{n}-o{n}" for n in (1, 2)},
}
ALL_ADDED = {s: "=" + text.replace("×", "+").replace("−", "+") for s, text in PRINTED.items()}
CASES = {
    "slips": USUAL_SLIPS,
    "slips and no sign": USUAL_SLIPS | {"net h1": PRINTED["net h1"]},
    "errors": ALL_ADDED | {"i1": "0,71 ", "t1": "0,1 "},
    "one error": ALL_ADDED | {"i1": "0,71 "},
    "all zeros": ALL_ADDED | dict.fromkeys(GIVEN_NAMES, 0),
}
# Each gives what a student puts in place of a printed formula.
DAMAGES = [
    lambda printed: None,
    lambda printed: printed,
    lambda printed: 0,
    lambda printed: 1,
    lambda printed: "=i1/0",
    lambda printed: f"=-({printed})",
    lambda printed: f"=({printed})*η",
    lambda printed: f"=SINH({printed})+1",
    lambda printed: "=" + printed.replace("+", "*", 1).replace("×", "+").replace("−", "+"),
]


def ruin(seed):
    """A right workbook, damaged a cell at a time until no formula is left."""
    chance = Random(seed)
    symbols = [*PRINTED, *chance.sample(sorted(GIVEN_NAMES), 4)]
    chance.shuffle(symbols)
    stages = [{}]
    for symbol in symbols:
        if symbol in PRINTED:
            damage = chance.choice(DAMAGES)(PRINTED[symbol])
        else:
            damage = chance.choice([None, "0,71 ", 0, 1])
        stages.append(stages[-1] | {symbol: damage})
    return stages


def marks_of(work, folder):
    files = by_libreoffice({name: filled(ADA, instead) for name, instead in work.items()}, folder)
    return {each["file"]: each for each in mark(map(Returned._make, files.items()))}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    return marks_of(CASES, tmp_path_factory.mktemp("damaged"))


def not_right(marked):
    return {symbol for symbol, name in ANSWER_NAMES.items() if marked["answers"][name] != "right"}


def test_a_first_cell_without_its_equals_sign_excuses_no_other_slip(marks):
    assert (marks["slips"]["right"], marks["slips and no sign"]["right"]) == (24, 23)


@pytest.mark.parametrize("name", ["one error", "errors", "all zeros"])
def test_a_spoilt_given_excuses_no_wrong_formula(marks, name):
    # The total error is a sum anyway.
    assert not_right(marks[name]) == PRINTED.keys() - {"E"}
    assert "Every formula is right" not in str(marks[name]["comment"])


@pytest.mark.parametrize("turn", [(1, 11), for_a_release((1, 1)), for_a_release((2, 1))])
def test_each_slip_costs_its_own_mark_and_no_damage_raises_the_mark(turn, tmp_path):
    seed, stride = turn
    *earlier, last = ruin(seed)
    stages = {str(n): damaged for n, damaged in enumerate([*earlier[::stride], last])}
    marks = marks_of(stages, tmp_path)
    scores = [marks[name]["right"] for name in stages]
    assert (scores[0], scores[-1]) == (39, 0)
    assert all(0 <= before - after <= stride for before, after in pairwise(scores))
    for name, damaged in stages.items():
        assert not_right(marks[name]) == damaged.keys() & PRINTED.keys()
