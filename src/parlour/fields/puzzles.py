"""Small untimed boards, as `python -m tools.choose_puzzles` chose them.

The ladder teaches one idea in each chapter. The endless puzzles follow it, in steps of difficulty.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import TypedDict

from parlour.core.text import Phrase, t
from parlour.fields.board import CELLS, COLOURS, Board, cell_name
from parlour.fields.building import Solution

LADDER = Path(__file__).with_name("ladder.json")
ENDLESS = Path(__file__).with_name("endless.json")
STEPS = 16
PER_CHAPTER = 12
# Each chapter's title, and its idea.
_TEXTS = (
    (t("A group is not a path"), t("No line runs through a T. Let a fall change its shape.")),
    (t("What falls where"), t("Sweets fall straight down. See which of them will meet.")),
    (t("Order"), t("A fall can pull a group apart. Take that group first.")),
    (t("Leave four"), t("Take all of a colour, or leave at least four of it.")),
    (t("Keep the bridge"), t("Sweets never move sideways. Keep those that link their columns.")),
    (t("Split a group"), t("Take just a part, and save the rest for another path.")),
)
NUMBERS = range(1, PER_CHAPTER * len(_TEXTS) + 1)


@dataclass(frozen=True)
class Puzzle:
    board: Board
    solution: Solution
    # From 1. It teaches the `reasons.Idea` of that number.
    chapter: int


class FieldsChapter(TypedDict):
    number: int
    title: Phrase
    idea: Phrase
    # The numbers of its first and last puzzles.
    first: int
    last: int


class StoredPuzzle(TypedDict):
    # The number from which the tool builds this board again.
    candidate: int
    # With dashes between the lines, as in a link.
    board: str
    solution: list[str]


class ChapterExample(TypedDict):
    """Shows a chapter's idea: a tempting play, the cells that it leaves in trouble, and a clear."""

    board: list[str]
    slip: Solution
    marks: list[str]
    solution: Solution


class StoredChapter(TypedDict):
    example: ChapterExample
    puzzles: list[StoredPuzzle]


@cache
def chapters() -> list[StoredChapter]:
    found: list[StoredChapter] = json.loads(LADDER.read_bytes())
    return found


@cache
def steps() -> list[list[StoredPuzzle]]:
    found: list[list[StoredPuzzle]] = json.loads(ENDLESS.read_bytes())
    return found


def chapter(number: int) -> FieldsChapter:
    (title, idea), last = _TEXTS[number - 1], number * PER_CHAPTER
    return FieldsChapter(
        number=int(number), title=title, idea=idea, first=last - PER_CHAPTER + 1, last=last
    )


def chapter_of(puzzle: int) -> FieldsChapter:
    return chapter((puzzle - 1) // PER_CHAPTER + 1)


def ladder() -> list[Puzzle]:
    """The puzzles, in the order in which they teach."""
    return [numbered(number) for number in NUMBERS]


def numbered(puzzle: int) -> Puzzle:
    before, place = divmod(puzzle - 1, PER_CHAPTER)
    return Puzzle(*unpack(chapters()[before]["puzzles"][place]), before + 1)


def endless(step: int, chance: Random) -> tuple[Board, Solution]:
    """A board of that step, in new colours and perhaps mirrored, so that none is known by sight."""
    board, solution = unpack(chance.choice(steps()[step]))
    colours = str.maketrans(COLOURS, "".join(chance.sample(COLOURS, len(COLOURS))))
    order = list(range(board.width))[:: chance.choice((1, -1))]
    board = Board(tuple(board.columns[x].translate(colours) for x in order))
    places = [map(CELLS.__getitem__, path) for path in solution]
    return board, [[cell_name((order[x], y)) for x, y in path] for path in places]


def unpack(stored: StoredPuzzle) -> tuple[Board, Solution]:
    board = Board.parse(stored["board"].replace("-", "\n"))
    return board, [path.split() for path in stored["solution"]]
