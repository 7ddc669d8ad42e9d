"""Puzzles of the ladder on paper, with keys that give the reason for each path."""

from itertools import accumulate
from typing import NamedTuple

from parlour.core.text import Phrase
from parlour.fields import puzzles, reasons
from parlour.fields.board import Board, Cell

CHAPTERS_A_SHEET = 2
# Of each chapter's puzzles, counted from 0: a small one, a middling one and a large one.
PLACES = (0, 5, 10)


class Exercise(NamedTuple):
    # On the ladder, so that it can be tried on a screen too.
    number: int
    chapter: puzzles.FieldsChapter
    board: Board
    # For each cell, the number of the path that takes it.
    order: dict[Cell, int]
    reasons: list[Phrase]


def sheets() -> list[list[Exercise]]:
    """Each is harder than the one before."""
    firsts = puzzles.NUMBERS[:: puzzles.PER_CHAPTER]
    exercises = [_exercise(first + place) for first in firsts for place in PLACES]
    length = CHAPTERS_A_SHEET * len(PLACES)
    return [exercises[at : at + length] for at in range(0, len(exercises), length)]


def _exercise(number: int) -> Exercise:
    puzzle = puzzles.numbered(number)
    board, solution = puzzle.board, puzzle.solution
    pieces = enumerate(reasons.pieces(board, solution), 1)
    moves = zip(accumulate(solution, Board.remove, initial=board), solution, strict=False)
    return Exercise(
        number,
        puzzles.chapter_of(number),
        board,
        order={cell: place for place, piece in pieces for cell in piece},
        reasons=[reasons.for_hint(position, path, clears=True) for position, path in moves],
    )
