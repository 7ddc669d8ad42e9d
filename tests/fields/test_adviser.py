from random import Random

import pytest

from parlour import fields
from parlour.core.game import Viewer
from parlour.fields import Board
from parlour.fields.game import ConnectTheFields
from parlour.fields.solver import adviser, lines
from parlour.fields.solver.search import Result
from parlour.refusal import Forbidden, Illegal, Malformed
from tests.fields.oracle import fewest_left, moves, replay
from tests.support import rules
from tests.support.rules import set_up

GAME = ConnectTheFields()


def ask(game, question, view=None):
    """The facts alone. `test_sentences` checks what is said of them."""
    answer = rules.ask(game, question, view)
    return {name: value for name, value in answer.items() if name not in ("words", "playable")}


class Play:
    def __init__(self, **options):
        self.run = rules.start(GAME, set_up(GAME, {"practice": True, **options}, homework=True))

    def move(self, **action):
        self.run = rules.play(GAME, self.run, action)

    def ask(self, topic):
        return ask(GAME, {"topic": topic}, GAME.view(self.run, Viewer(frozenset({0})), 1))


@pytest.fixture
def no_time_to_search(monkeypatch):
    monkeypatch.setattr(adviser, "find_clear", lambda board, _: Result([], board.left, False))


def follow_hints(play):
    while play.run.board.left:
        hint = play.ask("hint")
        assert hint["clears"]
        play.move(path=hint["path"])
    assert play.ask("hint") == {"path": None, "clears": True}


def wander(play, seed):
    pick = Random(seed).choice
    while play.run.ending is None:
        play.move(path=pick(list(moves(play.run.board).values())))


@pytest.mark.parametrize("options", [{"level": 40}, {"level": 40, "seed": 7}])
def test_hints_clear_the_largest_boards_with_no_search(options, no_time_to_search):
    follow_hints(Play(**options))


def test_the_dealers_paths_are_recognised_in_another_order():
    start = Board.parse("CC..\nCC..\nBBAA\nBBAA")
    dealt = [["a3", "a4", "b4", "b3"], ["a1", "a2", "b2", "b1"], ["c1", "c2", "d2", "d1"]]
    rest = lines.reorder(start, dealt, [dealt[1][::-1]])
    assert replay(start, [dealt[1], *rest]).left == 0


def test_a_broken_path_waits_until_falling_has_mended_it():
    start = Board.parse("BBBB\nAACC\nAACC")
    dealt = [path.split() for path in ("a3 b3 c3 d3", "a1 a2 b2 b1", "c1 c2 d2 d1")]
    rest = lines.reorder(start, dealt, [dealt[1]])
    assert [set(path) for path in rest] == [set(dealt[2]), {"a1", "b1", "c1", "d1"}]


def test_hints_go_on_from_a_reordered_line_with_no_search(no_time_to_search):
    deal = fields.deal(level=33, seed=2)
    reordered = 0
    for path in moves(deal.board).values():
        if set(path) != set(deal.solution[0]) and lines.reorder(deal.board, deal.solution, [path]):
            play = Play(level=33, seed=2)
            play.move(path=path)
            follow_hints(play)
            reordered += 1
    assert reordered


def test_hints_lead_to_a_clear_off_the_dealers_line():
    play = Play(level=1, seed=1)
    deal = fields.deal(level=1, seed=1)
    for path in moves(deal.board).values():
        play.move(path=path)
        strayed = lines.reorder(deal.board, deal.solution, [path]) is None
        if strayed and play.ask("clearable") == {"answer": "yes"}:
            break
        play.move(undo=True)
    assert play.run.paths
    follow_hints(play)


@pytest.mark.parametrize("seed", range(3))
def test_a_review_finds_the_move_that_lost_the_clear(seed):
    play = Play(level=5, seed=seed)
    wander(play, seed)
    start, paths = play.run.dealt.board, play.run.paths
    review = play.ask("review")
    lost_at = review["lost_at"]
    assert review["clearable_until"] == lost_at
    assert replay(start, [*paths[:lost_at], *review["solution"]]).left == 0
    assert play.ask("hint") == {"path": None, "clears": False}
    while len(play.run.paths) > lost_at:
        assert play.ask("clearable") == {"answer": "no"}
        if play.run.board.left <= 22:
            assert fewest_left(play.run.board) > 0
        play.move(undo=True)
    follow_hints(play)


def test_a_hint_still_helps_when_the_clear_is_lost():
    play = Play(level=5, seed=0)
    wander(play, 0)
    play.move(undo=True)
    hint = play.ask("hint")
    assert not hint["clears"]
    assert fewest_left(play.run.board.remove(hint["path"])) == fewest_left(play.run.board)


def test_the_hint_in_a_lost_puzzle_is_to_step_back_until_it_can_be_solved():
    play = Play(puzzle=37)
    play.move(path=next(p for p in play.run.board.moves() if play.run.board.remove(p).stranded()))
    assert play.ask("hint") == {"path": None, "clears": False, "undo": True}
    play.move(undo=True)
    follow_hints(play)


def test_what_is_not_proven_is_not_claimed(no_time_to_search):
    play = Play(level=5, seed=0)
    first = fields.deal(level=5, seed=0).solution[0]
    play.move(path=first)
    wander(play, 0)
    assert play.ask("clearable") == {"answer": "unknown"}
    review = play.ask("review")
    assert (review["lost_at"], review["clearable_until"]) == (None, 1)


@pytest.mark.parametrize("played", [0, 2, None])
def test_a_review_blames_no_move_of_good_play(played):
    play, solution = Play(level=1, practice=False), fields.journey(1).solution
    for path in solution[:played]:
        play.move(path=path)
    if played is not None:
        play.move(give_up=True)
    kept = len(play.run.paths)
    expected = {"lost_at": None, "clearable_until": kept, "solution": solution[kept:]}
    assert play.ask("review") == expected


def test_a_board_from_another_dealer_is_searched():
    view = {"board": ["AAAA"], "start": ["AAAA"], "paths": [], "level": 1, "seed": 7}
    hint = ask(GAME, {"topic": "hint"}, {**view, "practice": True})
    assert (hint["path"], hint["clears"]) == (["a1", "b1", "c1", "d1"], True)


def own_view(start, *paths):
    board = replay(Board.parse("\n".join(start)), paths).lines()
    known = {"level": None, "seed": None, "practice": True, "solution": []}
    return {"start": start, "board": board, "paths": paths, **known}


def test_a_board_of_ones_own_is_reviewed_with_no_dealer():
    review = ask(GAME, {"topic": "review"}, own_view(["AAAAA"], ["a1", "b1", "c1", "d1"]))
    assert (review["lost_at"], review["clearable_until"]) == (0, 0)
    assert review["solution"] == [["a1", "b1", "c1", "d1", "e1"]]


def test_no_move_is_blamed_on_a_board_that_never_had_a_clear():
    review = ask(GAME, {"topic": "review"}, own_view(["AAAAB"], ["a1", "b1", "c1", "d1"]))
    assert review == {"lost_at": None, "clearable_until": None, "solution": []}


def test_a_review_that_cannot_prove_the_losing_move_says_so(no_time_to_search):
    view = own_view(["AAAAAAAA"], ["c1", "d1", "e1", "f1"])
    view["solution"] = [["a1", "b1", "c1", "d1"], ["e1", "f1", "g1", "h1"]]
    words = rules.ask(GAME, {"topic": "review"}, view)["words"]
    assert words.startswith("Before move 1 the board could still be cleared.")


def test_a_board_of_ones_own_may_be_too_hard_to_say(no_time_to_search):
    assert ask(GAME, {"topic": "clearable"}, own_view(["AAAA"])) == {"answer": "unknown"}


@pytest.mark.parametrize(("board", "answer"), [("BB AA AA BB", "yes"), ("BAB AAA BAB", "no")])
def test_a_board_in_no_game_is_judged(board, answer):
    judged = rules.ask(GAME, {"topic": "clearable", "board": board.split()})
    assert judged["answer"] == answer
    assert judged["playable"] == bool(moves(Board.parse(board.replace(" ", "\n"))))


def test_remembered_lines_are_bounded(monkeypatch):
    monkeypatch.setattr(lines, "REMEMBERED", 3)
    deal = fields.journey(1)
    lines.remember(deal.board, deal.solution)
    assert len(lines._known) == 3


@pytest.mark.parametrize("topic", ["hint", "clearable", "review"])
def test_a_timed_game_in_play_gets_no_help(topic):
    with pytest.raises(Forbidden):
        Play(practice=False).ask(topic)
    with pytest.raises(Illegal, match="only about a game"):
        ask(GAME, {"topic": topic}, None)


@pytest.mark.parametrize(
    "question",
    [{}, [], None, {"topic": ["hint"]}, {"topic": "x"}, {"topic": "hint", "seconds": 99}],
)
def test_a_malformed_question_is_refused(question):
    with pytest.raises(Malformed):
        ask(GAME, question, None)
