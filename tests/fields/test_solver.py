import math
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings

from parlour import fields
from parlour.fields import Board
from parlour.fields.solver import search, solve
from parlour.refusal import Refusal
from tests.fields.oracle import fewest_left, replay, small_boards

# Each search here ends by itself in a fraction of this, however busy the machine.
AMPLE = 60


def scattered(marks, width, height, seed=1):
    pick = Random(seed).choices
    return Board.parse("\n".join("".join(pick(marks, k=width)) for _ in range(height)))


def check(board, result):
    end = replay(board, result.paths)
    assert end.left == result.left
    assert not end.has_move()


@settings(max_examples=200)
@given(small_boards())
@example(Board.parse("."))
@example(Board.parse("BAB\nAAA\nBAB"))
@example(Board.parse("BB..\n....\nAAAA\n..BB"))
@example(Board.parse("A" * 13))
def test_small_boards_are_solved_exactly(board):
    fewest = fewest_left(board)
    result = solve(board, seconds=AMPLE)
    check(board, result)
    assert (result.left, result.proven) == (fewest, True)
    clear = search.find_clear(board, AMPLE)
    assert (clear.left == 0, clear.proven) == (fewest == 0, True)
    hasty = solve(board, seconds=0)
    check(board, hasty)
    assert hasty.left == fewest or not hasty.proven


@pytest.mark.parametrize("seed", range(25))
def test_no_pass_claims_a_proof_too_soon(seed, monkeypatch):
    """With a clock that ticks at each glance, the search is cut short at every stage in turn."""
    board = scattered("AABBC", 5, 5, seed)
    fewest = fewest_left(board)
    monkeypatch.setattr(search, "WORK_PER_GLANCE", 1)
    for ticks in (0, 30, 100, 300, 1000):
        monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=count().__next__))
        result = solve(board, seconds=ticks)
        check(board, result)
        assert result.left == fewest or not result.proven


@pytest.mark.parametrize("level", [1, 5, 9, 17])
def test_dealt_boards_are_cleared(level):
    for seed in range(8):
        board = fields.deal(level=level, seed=seed).board
        result = solve(board, seconds=AMPLE)
        assert (replay(board, result.paths).left, result.left, result.proven) == (0, 0, True)


@pytest.mark.parametrize(
    ("marks", "width", "height"),
    [("G", 16, 16), ("A", 6, 5), ("A", 1, 16), ("A", 16, 2), ("AAAAAB", 16, 16), ("FG", 16, 16)],
)
def test_groups_with_too_many_paths_to_list_are_cleared(marks, width, height):
    board = scattered(marks, width, height)
    assert replay(board, solve(board, seconds=AMPLE).paths).left == 0


def test_the_largest_dealt_boards_take_little_work(monkeypatch):
    """The clock ticks at each glance, which is after some thousands of moves at most."""
    search.warm_up()
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=count().__next__))
    assert [solve(fields.deal(33, seed).board, seconds=150).left for seed in range(20)] == [0] * 20


def test_threads_search_side_by_side():
    boards = [fields.deal(17, seed).board for seed in range(6)]
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(solve, boards, [AMPLE] * 6))
    assert results == [solve(board, AMPLE) for board in boards]


def test_the_search_stops_at_its_deadline_and_says_that_it_proved_nothing(monkeypatch):
    search.warm_up()
    monkeypatch.setattr(search, "WORK_PER_GLANCE", 1)
    board, clock = scattered("ABCD", 16, 16), count()
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: next(clock) / 1000))
    result = solve(board, seconds=3)
    check(board, result)
    assert not result.proven
    assert 3000 <= next(clock) < 3010


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf, "1", None])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(Refusal, match="not a number of seconds"):
        solve(Board.parse("AAAA"), seconds=seconds)
