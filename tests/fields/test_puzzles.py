"""Each puzzle is checked by brute force that shares nothing with the tool that chose it."""

from functools import cache
from itertools import groupby
from random import Random
from statistics import mean

import pytest

from parlour import fields
from parlour.core.rating import Rating
from parlour.fields import puzzles, reasons, worksheets
from parlour.fields.board import CELLS
from parlour.fields.reasons import Idea
from tests.fields import oracle
from tests.support.releases import for_a_release
from tools import choose_puzzles, puzzle_search

LADDER = fields.ladder()
moves = cache(oracle.moves)


# The first two chapters open with a few boards that have no trap.
GENTLE, TRAPS = slice(4), slice(4, None)


def of_chapter(idea, part=slice(None)):
    numbered = [(n, p.board) for n, p in enumerate(LADDER, 1) if p.chapter == idea][part]
    return pytest.mark.parametrize("board", [pytest.param(b, id=str(n)) for n, b in numbered])


def anything(board, cells):
    return True


def leaves_four_or_none(board, cells):
    x, y = min(cells)
    stretch = next(s for s in board.stretches(board.columns[x][y]) if (x, y) in s)
    return len(stretch) - len(cells) not in (1, 2, 3)


def strands_nothing(board, cells):
    return not board.remove(moves(board)[cells]).stranded()


@cache
def longest_first(board, allows=anything):
    """Whether taking a longest allowed path clears the board, for every way of breaking ties."""
    allowed = [cells for cells in moves(board) if allows(board, cells)]
    longest = [cells for cells in allowed if len(cells) == max(map(len, allowed))]
    ends = [longest_first(board.remove(moves(board)[cells]), allows) for cells in longest]
    return set().union(*ends) or {not board.left}


def first_lost(board):
    """The boards at which taking a longest path has just lost the clear, and any that it clears."""
    if not (board.left and oracle.fewest_left(board) == 0):
        return {board}
    longest = [path for path in moves(board).values() if len(path) == max(map(len, moves(board)))]
    return set().union(*(first_lost(board.remove(path)) for path in longest))


def has_a_group_with_no_path(board):
    groups = [group for group in oracle.groups(board) if len(group) >= 4]
    return any(not any(cells <= group for cells in moves(board)) for group in groups)


def clears_without_splitting(board):
    """In some order, taking as much of each group as a path can."""
    return not board.left or any(
        clears_without_splitting(board.remove(moves(board)[cells]))
        for group in oracle.groups(board)
        for sets in [[cells for cells in moves(board) if cells <= group]]
        for cells in sets
        if len(cells) == max(map(len, sets))
    )


def test_the_ladder_has_six_chapters_of_full_boards_with_their_solutions():
    chapters = [(n, len(list(same))) for n, same in groupby(p.chapter for p in LADDER)]
    assert chapters == [(idea, 12) for idea in Idea]
    assert len({choose_puzzles.shape(puzzle.board) for puzzle in LADDER}) == 72
    for puzzle in LADDER:
        assert puzzle.board.left == puzzle.board.width**2 >= 16
        assert oracle.replay(puzzle.board, puzzle.solution).left == 0


def test_largest_first_always_clears_a_quarter_at_most():
    assert mean(longest_first(puzzle.board) == {True} for puzzle in LADDER) <= 0.25


@of_chapter(Idea.PATHS, GENTLE)
def test_a_group_is_not_a_path(board):
    assert has_a_group_with_no_path(board)


@of_chapter(Idea.PATHS, TRAPS)
def test_largest_first_always_loses_by_leaving_a_group_that_is_no_path(board):
    assert all(map(has_a_group_with_no_path, first_lost(board)))


@of_chapter(Idea.FALLS, TRAPS)
def test_largest_first_can_take_sweets_that_had_to_wait(board):
    assert False in longest_first(board)


@of_chapter(Idea.FALLS)
def test_some_cells_can_go_only_after_a_fall(board):
    assert len(set().union(*moves(board))) < board.left
    assert clears_without_splitting(board)


@of_chapter(Idea.ORDER)
def test_only_another_order_clears(board):
    assert longest_first(board) == longest_first(board, strands_nothing) == {False}
    assert clears_without_splitting(board)


@of_chapter(Idea.FOUR)
def test_leaving_four_is_needed_and_enough(board):
    assert longest_first(board) == {False}
    assert longest_first(board, leaves_four_or_none) == {True}


@of_chapter(Idea.BRIDGE)
def test_keeping_the_bridge_is_needed_and_enough(board):
    assert longest_first(board, leaves_four_or_none) == {False}
    assert longest_first(board, strands_nothing) == {True}


@of_chapter(Idea.SPLIT)
def test_a_group_has_to_be_split(board):
    assert longest_first(board, strands_nothing) == {False}
    assert not clears_without_splitting(board)


@pytest.mark.parametrize("idea", Idea)
def test_a_chapters_example_shows_its_idea(idea):
    example = puzzles.chapters()[idea - 1]["example"]
    board = fields.Board.parse("\n".join(example["board"]))
    assert oracle.replay(board, example["solution"]).left == 0
    assert example == choose_puzzles.example(board, idea)
    shown = oracle.replay(board, example["slip"])
    assert all(shown.columns[x][y] != "." for x, y in map(CELLS.get, example["marks"]))
    assert bool(example["slip"]) == (idea > Idea.FALLS)
    for path in example["slip"]:
        if oracle.clear(board.remove(path)) is None:
            assert reasons.for_loss(board, path, oracle.clear(board))["chapter"]["number"] == idea
            break
        board = board.remove(path)


@pytest.mark.release
def test_the_tool_builds_the_shipped_boards_again():
    chapters = [chapter["puzzles"] for chapter in puzzles.chapters()]
    for stored in [*(chapter[-1] for chapter in chapters), *(step[0] for step in puzzles.steps())]:
        size, colours = stored["board"].count("-") + 1, len(set(stored["board"]) - {"-"})
        board = puzzle_search.candidate(size, colours, stored["candidate"])
        assert choose_puzzles.record(board, stored["candidate"]) == stored


@pytest.mark.parametrize("step", range(puzzles.STEPS))
def test_endless_puzzles_lie_on_their_step_and_can_be_cleared_in_any_disguise(step, sample):
    pool = [puzzles.unpack(stored) for stored in puzzles.steps()[step]]
    graded = pool[: sample(1, for_a_release=4)]
    assert {choose_puzzles.step_of(board) for board, _ in graded} == {step}
    disguised = [puzzles.endless(step, Random(seed)) for seed in range(20)]
    assert all(oracle.replay(*puzzle).left == 0 for puzzle in pool + disguised)
    assert len({board for board, _ in disguised}) == 20


@pytest.mark.parametrize("foresight", [0.6, *map(for_a_release, (0.3, 0.8, 0.9))])
def test_the_rating_settles_within_twenty_puzzles_on_the_real_boards(foresight):
    """Each simulated player clears a board with its exact chance of doing so."""
    chance, pool = Random(1), [step[:4] for step in puzzles.steps()]
    rates = [[puzzle_search.clear_rate(puzzles.unpack(p)[0], foresight) for p in s] for s in pool]

    def chance_after_twenty():
        rating = Rating(4)
        for _ in range(20):
            right = chance.random() < chance.choice(rates[rating.step])
            rating = rating.after(right, puzzles.STEPS)
        return mean(rates[rating.step])

    assert mean(chance_after_twenty() for _ in range(300)) == pytest.approx(0.75, abs=0.06)


def test_following_a_worksheets_key_clears_each_board():
    exercises = [exercise for sheet in worksheets.sheets() for exercise in sheet]
    assert [e.chapter["number"] for e in exercises] == [n for n in Idea for _ in range(3)]
    for exercise in exercises:
        board = exercise.board
        columns = [[exercise.order[x, y] for y in range(board.height)] for x in range(board.width)]
        for step in range(1, len(exercise.reasons) + 1):
            cells = {(x, y) for x, c in enumerate(columns) for y, n in enumerate(c) if n == step}
            board = board.remove(moves(board)[frozenset(cells)])
            columns = [[n for n in column if n != step] for column in columns]
        assert board.left == 0
