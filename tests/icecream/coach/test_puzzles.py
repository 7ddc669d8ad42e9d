import pytest

from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach import deal_puzzle
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.puzzles import GRADES, grade_of
from parlour.refusal import Malformed


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("doubles", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_exactly_one_code_fits_a_puzzle(level, doubles, grade):
    rules = Rules.for_level(level, doubles)
    puzzles = [deal_puzzle(rules, grade, seed) for seed in range(5)]
    assert len({puzzle.rows for puzzle in puzzles}) == 5
    assert deal_puzzle(rules, grade, 0) == puzzles[0]
    for puzzle in puzzles:
        fitting = [c for c in rules.codes() if all(rules.pegs(c, g) == p for g, p in puzzle.rows)]
        assert fitting == [puzzle.code]
        assert 2 <= len(puzzle.rows) <= 6
        assert puzzle.code not in [row.guess for row in puzzle.rows]


@pytest.mark.parametrize(
    ("level", "rows", "grade"),
    [
        ("medium", "652:XO. 544:... 364:O..", "gentle"),
        ("medium", "636:O.. 264:XX. 164:X..", "tricky"),
        ("medium", "634:O.. 563:X.. 254:OO.", "fiendish"),
        ("medium", "634:O.. 563:X..", None),
        ("easy", "1553:..X. 8624:XO.. 1771:.X..", "gentle"),
        ("easy", "3772:...X 2546:OO.O 1655:OOO.", "tricky"),
        ("easy", "8256:O.O. 6325:.O.O 2572:.OO. 2765:.O.O", "fiendish"),
    ],
)
def test_grades(level, rows, grade):
    table = grid_for(Rules.for_level(level))
    assert grade_of(table, [Row(*row.split(":")) for row in rows.split()]) == grade


@pytest.mark.parametrize("grade", GRADES)
def test_the_junior_level_has_puzzles_too(grade):
    rules = Rules.for_level("junior")
    puzzle = deal_puzzle(rules, grade, 1)
    fitting = [c for c in rules.codes() if all(rules.pegs(c, g) == p for g, p in puzzle.rows)]
    assert fitting == [puzzle.code]


def test_a_printed_seed_keeps_its_puzzle():
    assert deal_puzzle(Rules.for_level("hard"), "tricky", 29).code == "6312"


def test_an_unknown_grade_is_refused():
    with pytest.raises(Malformed, match="gentle, tricky and fiendish"):
        deal_puzzle(Rules.for_level("hard"), "brutal", 1)
