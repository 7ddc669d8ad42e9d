import pytest
from hypothesis import given

from parlour.fields import Board, reasons
from parlour.fields.reasons import Idea
from tests.fields import oracle


def board(lines):
    return Board.parse(lines.replace("-", "\n"))


@pytest.mark.parametrize(
    ("lines", "played", "idea", "cells", "words"),
    [
        (
            "AAABC-AAACC-BAACC-BACCC-BBBCC",
            "d1 e1 e2 e3 e4 e5",
            Idea.PATHS,
            "c2 d1 d2 d3",
            "no path",
        ),
        ("AACBC-CCABC-CCBBC-BBBAC-BBBAC", "a1 b1 c1 c2 b2 a2", Idea.FALLS, "", "had to wait"),
        ("BBAA-BABA-BBBA-BBBA", "a1 b1 c1 c2 b2 a2", Idea.SPLIT, "", "two paths"),
        ("AAAA-CCCC-ABBB-ABBB", "b1 c1 d1 d2 c2 b2", Idea.ORDER, "", "too early"),
        ("AAAAAAAAA", "a1 b1 c1 d1 e1 f1 g1 h1", Idea.FOUR, "i1", "strands 1 sweet: a path"),
        ("AAAAAAAA", "c1 d1 e1 f1", Idea.BRIDGE, "a1 b1 g1 h1", "bridge between columns, and"),
    ],
)
def test_a_losing_move_is_told_by_its_idea(lines, played, idea, cells, words):
    before, path = board(lines), played.split()
    assert oracle.clear(before.remove(path)) is None
    loss = reasons.for_loss(before, path, oracle.clear(before))
    assert (loss["chapter"]["number"], loss["cells"]) == (idea, cells.split())
    assert words in str(loss["words"])


@pytest.mark.parametrize(
    ("lines", "path", "words"),
    [
        ("AAAA", "a1 b1 c1 d1", "the last one"),
        ("AAAAAAAAAAAAA", "a1 b1 c1 d1", "would leave fewer than four"),
        ("AAAAAAAA", "a1 b1 c1 d1", "keep the rest"),
        ("AA....AA-BB....BB-BB....BB-CCAAAACC-CCAAAACC", "c1 d1 e1 f1", "a bridge"),
        ("AAAA-CCCC-ABBB-ABBB", "a3 b3 c3 d3", "fall apart"),
        ("B....-AAAA.-BBBBB", "a2 b2 c2 d2", "has to wait"),
        # The longest path is in the group of C, which is too large to look into, and need not wait.
        ("B....-AAAA.-BBBBB" + "-CCCCC" * 4, "a6 b6 c6 d6", "fall together"),
        ("BB..-AAAA-BB..", "a2 b2 c2 d2", "fall together"),
        ("AAAA-BBBB", "a2 b2 c2 d2", "the last of its colour"),
        ("AAAA-BBBB-AAAA", "a3 b3 c3 d3", "enough of its colour"),
    ],
)
def test_a_hint_gives_its_reason(lines, path, words):
    assert words in str(reasons.for_hint(board(lines), path.split(), clears=True))


@pytest.mark.parametrize(
    ("lines", "played", "idea"),
    [
        ("AAAAA", "a1 b1 c1 d1", Idea.FOUR),
        ("AAAAAAAA", "c1 d1 e1 f1", Idea.BRIDGE),
        (".A.....-AAAAAAA", "d1 e1 f1 g1", Idea.PATHS),
        ("CCCC-ABAB-BABA", "a3 b3 c3 d3", Idea.FALLS),
    ],
)
def test_a_lost_game_points_to_a_chapter(lines, played, idea):
    assert reasons.missed_in(board(lines), [played.split()]) == idea


@given(oracle.small_boards())
def test_every_move_on_any_board_can_be_explained(board):
    clear = oracle.clear(board)
    for path in list(board.moves())[:8]:
        assert str(reasons.for_hint(board, path, clears=True)).endswith(".")
        if clear and oracle.clear(after := board.remove(path)) is None:
            loss = reasons.for_loss(board, path, clear)
            assert (loss["chapter"]["number"] in (Idea.FOUR, Idea.BRIDGE)) == bool(after.stranded())
