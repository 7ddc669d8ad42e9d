from itertools import islice

from hypothesis import given

from parlour.fields import Board, groups, plain
from parlour.fields.chance import Chance
from tests.fields.oracle import moves, small_boards


@given(small_boards())
def test_its_choices_are_the_largest_removable_sets_each_once(board):
    removable = moves(board)
    most = max(map(len, removable), default=0)
    found = [frozenset(groups.cells_of(s, board.height)) for s in groups.largest_sets(board)]
    assert len(found) == len(set(found))
    assert set(found) == {cells for cells in removable if len(cells) == most}


def test_a_group_is_not_a_path():
    assert groups.largest_sets(Board.parse("BAB\nAAA\nBAB")) == []


def test_a_move_takes_at_most_twelve_cells():
    assert [s.bit_count() for s in groups.largest_sets(Board.parse("A" * 14))] == [12, 12, 12]


def test_cells_fall_as_they_do_in_the_game():
    board = Board.parse("BCD\nAAC\nDAA")
    (cells,) = groups.largest_sets(board)
    assert groups.without(board, cells) == board.remove(["a2", "b2", "b1", "c1"])


def test_ties_are_even_between_sets_however_many_paths_each_has():
    # The square holds eight paths and the row two. Taking the square first breaks the row.
    board = Board.parse("BBBB\nAACD\nAADC")
    lefts = list(islice(plain.plays(board, Chance(1)), 1000))
    assert set(lefts) == {4, 8}
    assert 450 < lefts.count(4) < 550
