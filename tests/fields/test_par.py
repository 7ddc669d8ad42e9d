"""The search for points, par, and what is said of an ended board."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings

from parlour import fields
from parlour.core.game import Viewer
from parlour.fields import Board, pars
from parlour.fields.game import ConnectTheFields
from parlour.fields.levels import LEVELS
from parlour.fields.solver import best_line, par, search
from parlour.fields.solver.points import improve
from parlour.fields.solver.search import for_glances
from parlour.refusal import Forbidden, Malformed
from tests.fields.oracle import earned, most_points, moves, replay, small_boards
from tests.fields.test_solver import AMPLE, scattered
from tests.support import rules
from tests.support.releases import for_a_release

GAME = ConnectTheFields()


def ended(paths, at=1, **options):
    run = rules.start(GAME, rules.set_up(GAME, options, homework=True))
    run = rules.play(GAME, run, *({"path": path} for path in paths), at=at)
    run = run if run.ending else rules.play(GAME, run, {"give_up": True}, at=at)
    return GAME.view(run, Viewer(frozenset({0})), at)


def ask(topic, view):
    return rules.ask(GAME, {"topic": topic}, view)


def par_paths(level):
    return [path.split() for path in pars.of_level(level)["line"]]


def check(board, line):
    end = replay(board, line.paths)
    assert (line.points, line.left) == (earned(board, line.paths), end.left)
    assert not end.has_move()


@settings(max_examples=100)
@given(small_boards())
@example(Board.parse("BAB\nAAA\nBAB"))
@example(Board.parse("BB..\n....\nAAAA\n..BB"))
@example(Board.parse("A" * 13))
def test_the_best_line_of_a_small_board_is_that_of_brute_force(board):
    line, hasty = best_line(board, seconds=AMPLE), best_line(board, seconds=0)
    assert (line.points, line.proven) == (most_points(board), True)
    assert hasty.points == line.points or not hasty.proven
    check(board, line)
    check(board, hasty)


@pytest.mark.parametrize("seed", range(3))
def test_no_search_that_is_cut_short_claims_a_proof_too_soon(seed, monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_GLANCE", 10)
    for board in scattered("AABBC", 5, 5, seed), fields.deal(1, seed, size=5, colours=3).board:
        for glances in (0, 10, 30, 100, 300, 10**6):
            line = improve(board, [], for_glances(glances))
            check(board, line)
            assert line.points == most_points(board) or not line.proven
        assert line.proven


def test_a_little_work_reaches_the_dealers_points_from_the_board_alone():
    for level in (1, 9, 17, 25, 33):
        deal = fields.deal(level, seed=1)
        line = improve(deal.board, [], for_glances(60))
        check(deal.board, line)
        assert line.points >= earned(deal.board, deal.solution)


def test_a_group_with_too_many_paths_to_list_is_taken_in_long_ones():
    board = scattered("A", 6, 6)
    assert best_line(board, seconds=AMPLE).points == 3 * 440 + 500
    with pytest.raises(Malformed, match="not a number of seconds"):
        best_line(board, seconds=-1)


def test_the_journeys_pars_replay_and_are_never_below_the_dealers_line():
    for level in LEVELS:
        deal, stored = fields.journey(level), pars.of_level(level)
        assert earned(deal.board, par_paths(level)) == stored["points"]
        assert stored["points"] >= earned(deal.board, deal.solution)
        assert ask("par", ended([], level=level))["par"] == stored["points"]


def test_par_depends_on_no_clock_and_on_no_earlier_search(monkeypatch):
    """Were this number to change, so would the par of boards that have been played."""
    view = ended([], level=36, seed=1)
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=count(step=99).__next__))
    for seconds in (0, 60):
        par._searched.cache_clear()
        assert rules.ask(GAME, {"topic": "par"}, view, seconds=seconds)["par"] == 3730
        best_line(fields.deal(9, 1).board)


def test_par_is_the_dealers_line_where_the_search_finds_less_and_can_be_beaten(monkeypatch):
    deal = fields.deal(2, seed=0)
    better, dealt = improve(deal.board, [], for_glances(20)), earned(deal.board, deal.solution)
    monkeypatch.setattr(par, "_searched", par._searched.__wrapped__)
    monkeypatch.setattr(par, "PAR_GLANCES", 0)
    view = ended(better.paths, level=2, seed=0)
    answer = ask("par", view)
    assert (answer["par"], answer["praise"]) == (dealt, "You beat par!")
    assert ask("best_line", view)["points"] >= answer["points"] == better.points > dealt
    assert "beats par" in ask("best_line", ended(better.paths[:-1], level=2, seed=0))["words"]


def test_par_leaves_out_the_speed_bonus_but_not_a_foul():
    view, points = ended(par_paths(1), at=30), pars.of_level(1)["points"]
    assert view["score"] == points + 1500
    words = f"{points:,} of a par of {points:,}"
    praise = "You played to par!"
    assert ask("par", view) == {"par": points, "points": points, "words": words, "praise": praise}
    review = ask("best_line", view)
    assert review["words"].startswith(f"Your own paths earn {points:,}")
    assert review["costliest"]["move"] is None

    board = Board.parse("BBBB\nAAAA")
    fouled = [["a2", "b2", "c2", "d2"], ["a1", "b1", "c1", "d1"]]
    answer = ask("par", ended([fouled[0], ["d1", "e1"], fouled[1]], board=["BBBB.", "AAAAC"]))
    assert (answer["words"], answer["praise"]) == ("55 of a par of 80", None)
    assert ask("par", ended(fouled, board=board.lines()))["praise"]


@pytest.mark.parametrize("seed", [0, 1, 2, *map(for_a_release, range(3, 8))])
def test_the_move_that_gave_up_most_is_that_of_brute_force(seed):
    start = board = fields.deal(1, seed, size=5, colours=3).board
    played, reach, pick = [], [most_points(start)], Random(seed).choice
    while board.has_move():
        played.append(pick(list(moves(board).values())))
        board = board.remove(played[-1])
        reach.append(sum(fields.points(len(path)) for path in played) + most_points(board))
    costs = [reach[move] - reach[move + 1] for move in range(len(played))]
    answer = ask("best_line", ended(played, board=start.lines()))
    assert earned(start, answer["paths"]) == answer["points"] == reach[0]
    assert answer["words"].endswith(f" {reach[0]:,}, and no line earns more.")
    slip, move = answer["costliest"], costs.index(max(costs))
    assert (slip["move"], slip["gave_up"]) == (move if max(costs) else None, max(costs))
    if slip["gave_up"]:
        assert earned(start, played[:move] + slip["better"]) == reach[move]
        assert slip["words"] == (
            f"Move {move + 1} gave up most. Before it you could reach {reach[move]:,}, "
            f"and after it the solver found {reach[move + 1]:,} at best."
        )


def test_no_move_on_the_best_line_is_blamed_even_with_no_time_to_search():
    view = ended(par_paths(40)[:5], level=40)
    answer = rules.ask(GAME, {"topic": "best_line"}, view, seconds=0)
    assert (answer["paths"], answer["costliest"]["move"]) == (par_paths(40), None)


@pytest.mark.parametrize("topic", ["par", "best_line"])
def test_nothing_is_told_of_a_board_in_play_or_in_a_race(topic):
    run = rules.start(GAME, rules.set_up(GAME, {}))
    for state, sealed in (run, False), (rules.play(GAME, run, {"give_up": True}), True):
        with pytest.raises(Forbidden, match="has ended"):
            ask(topic, GAME.view(state, Viewer(frozenset({0}), sealed), 1))
