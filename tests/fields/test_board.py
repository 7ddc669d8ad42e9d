import json
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import fields
from parlour.fields import Board, Foul, scoring
from parlour.fields.board import CELLS
from parlour.refusal import Illegal, Refusal
from tests.fields import oracle
from tests.support.boards import paths_of_four

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def board(lines):
    return Board.parse(lines.replace(" ", "\n"))


@st.composite
def boards(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    column = st.text("ABC", max_size=height).map(lambda cells: cells.ljust(height, "."))
    return Board(tuple(draw(st.lists(column, min_size=width, max_size=width))))


@pytest.mark.parametrize("case", CASES["paths"], ids=lambda case: case["why"])
def test_the_cases_shared_with_the_browser(case):
    before, path = board(case["board"]), case["path"].split()
    if case["after"] not in ("foul", "illegal"):
        assert before.remove(path) == board(case["after"])
        return
    with pytest.raises(Illegal) as refused:
        before.remove(path)
    assert isinstance(refused.value, Foul) == (case["after"] == "foul")


def test_points():
    assert {str(n): fields.points(n) for n in range(4, 13)} == CASES["points"]
    assert CASES["foul_penalty"] == scoring.FOUL_PENALTY


@pytest.mark.parametrize(
    ("left", "stars"), [(100, 0), (26, 0), (25, 1), (11, 1), (10, 2), (1, 2), (0, 3)]
)
def test_stars(left, stars):
    assert scoring.stars(100, left) == stars


@pytest.mark.parametrize("lines", ["AAA BAC", "BAC AAA CAB", ".A. AAA .A.", "AAAB", "...."])
def test_a_group_is_not_a_path(lines):
    assert not board(lines).has_move()


@settings(max_examples=400)
@given(boards())
def test_has_move_agrees_with_trying_every_path(board):
    assert board.has_move() == bool(paths_of_four(board))


@pytest.mark.parametrize("length", [3, 13, "7", None])
def test_only_a_path_has_points(length):
    with pytest.raises(Refusal, match="4 to 12"):
        fields.points(length)


@given(oracle.small_boards())
def test_moves_has_one_path_for_each_removable_set(board):
    paths = list(board.moves())
    sets = Counter(frozenset(CELLS[name] for name in path) for path in paths)
    assert sets == Counter(oracle.moves(board).keys())
    assert all(board.remove(path).left == board.left - len(path) for path in paths)


def test_moves_come_one_at_a_time():
    assert len(list(islice(Board(("A" * 16,) * 16).moves(), 1000))) == 1000


@pytest.mark.parametrize("case", CASES["stranded"], ids=lambda case: case["why"])
def test_the_stranded_cells_shared_with_the_browser(case):
    assert board(case["board"]).stranded() == case["cells"].split()


@settings(max_examples=200)
@given(boards())
def test_no_play_removes_a_stranded_cell(board):
    """So each column always keeps its stranded cells of each colour, and they stay stranded."""

    def stranded(board):
        return Counter((x, board.columns[x][y]) for x, y in map(CELLS.get, board.stranded()))

    lost = stranded(board)
    for position in oracle.positions(board):
        assert all(position.columns[x].count(colour) == n for (x, colour), n in lost.items())
        assert lost <= stranded(position)


@given(boards())
def test_a_removal_takes_four_cells_and_leaves_nothing_floating(board):
    for path in paths_of_four(board)[:10]:
        after = board.remove(path)
        assert list((Counter(str(board)) - Counter(str(after))).values()) == [4]
        assert all("." not in column.rstrip(".") for column in after.columns)


@given(boards())
def test_a_board_gives_its_text_back(board):
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize("text", ["AB\r\nCD\r\n", "\ufeffAB\nCD", "\n  a b\n\n  c\td \n"])
def test_text_as_people_save_it(text):
    assert str(Board.parse(text)) == "AB\nCD"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("AAA\nAHA", "Row 2 from the top has “H”"),
        ("AAA\nAA\nAAA", "Row 2 from the top has length 2"),
        ("AA\nAAA\nAAA", "Row 1 from the top has length 2"),
        ("A" * 17, "longer than 16"),
        ("A\n" * 17, "at most 16 rows"),
    ],
)
def test_a_malformed_board_is_refused_with_its_row(text, cause):
    with pytest.raises(Refusal, match=cause):
        Board.parse(text)


@pytest.mark.parametrize("path", ["a1a2", None, [1, 2, 3, 4], [["a1"]], ["a0"], ["z9"], []])
def test_anything_but_a_path_is_a_value_error(path):
    with pytest.raises(ValueError, match=r"cell"):
        board("AA AA").remove(path)
