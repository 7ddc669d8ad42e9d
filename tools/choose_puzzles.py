"""Chooses the ladder and the endless puzzles: `python -m tools.choose_puzzles`.

It goes through numbered candidates, so the same code always chooses the same boards.
"""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from parlour.fields import puzzles
from parlour.fields.board import Board, cell_name
from parlour.fields.puzzles import ChapterExample, StoredPuzzle
from parlour.fields.reasons import Idea
from tools import puzzle_search as search

# Size, colours, how many, and whether they are without traps. The first board is the example.
CHAPTERS = {
    Idea.PATHS: [(4, 3, 5, True), (4, 2, 3, False), (5, 3, 3, False), (6, 5, 2, False)],
    Idea.FALLS: [(4, 3, 3, True), (5, 4, 2, True), (5, 3, 4, False), (6, 4, 4, False)],
    Idea.ORDER: [(4, 3, 4, False), (5, 4, 5, False), (6, 5, 4, False)],
    Idea.FOUR: [(4, 2, 4, False), (5, 3, 5, False), (6, 4, 4, False)],
    Idea.BRIDGE: [(5, 3, 5, False), (6, 4, 8, False)],
    Idea.SPLIT: [(4, 2, 4, False), (5, 3, 5, False), (6, 4, 4, False)],
}
# The model player by whom boards are put in order.
FORESIGHT = 0.5
PER_STEP = 24
# That player's odds of a clear on the lowest step, and by how much each step divides them.
EASIEST_ODDS, ODDS_A_STEP = 12, 1.45
# Size and colours, taken in turn.
ENDLESS_KINDS = [(4, 3), (5, 4), (5, 3), (6, 5)]


def record(board: Board, number: int) -> StoredPuzzle:
    paths = search.solution(board)
    assert paths is not None
    lines, solution = "-".join(board.lines()), [" ".join(path) for path in paths]
    return StoredPuzzle(candidate=number, board=lines, solution=solution)


def shape(board: Board) -> str:
    """The same for boards that differ only in their colours, or as in a mirror."""
    texts = ["".join(board.columns), "".join(reversed(board.columns))]
    return min(str([text.index(mark) for mark in text]) for text in texts)


def unseen(size: int, colours: int, seen: set[str]) -> Iterator[tuple[Board, int]]:
    for number in count():
        board = search.candidate(size, colours, number)
        if shape(board) not in seen:
            yield board, number


def chapter(idea: Idea, seen: set[str]) -> puzzles.StoredChapter:
    chosen: list[tuple[Board, int]] = []
    for size, colours, wanted, gentle in CHAPTERS[idea]:
        suits = search.shows if gentle else search.needs
        batch = []
        for board, number in islice(
            (pair for pair in unseen(size, colours, seen) if suits(pair[0], idea)), wanted
        ):
            seen.add(shape(board))
            batch.append((board, number))
        chosen += sorted(batch, key=lambda pair: -search.clear_rate(pair[0], FORESIGHT))
    return {"example": example(chosen[0][0], idea), "puzzles": [record(*p) for p in chosen[1:]]}


def example(board: Board, idea: Idea) -> ChapterExample:
    """The tempting play, as far as the harm can be seen, and the right one."""
    solution = search.solution(board)
    assert solution is not None
    slip, position, marks = [], board, search.shows(board, idea) if idea <= Idea.FALLS else []
    while not marks:
        picks = search.DEFEATED[idea].picks(position) or search.options(position)
        if picks:
            slip.append(picks[0].path)
            position = picks[0].after
            marks = position.stranded()
        else:
            marks = [cell_name(cell) for cell in cells_left(position)]
    return ChapterExample(board=board.lines(), slip=slip, marks=marks, solution=solution)


def cells_left(board: Board) -> list[tuple[int, int]]:
    heights = [len(column.rstrip(".")) for column in board.columns]
    return [(x, y) for x, height in enumerate(heights) for y in range(height)]


def step_of(board: Board) -> int:
    rate = min(search.clear_rate(board, FORESIGHT), 0.999)
    return max(0, round(math.log(EASIEST_ODDS * (1 - rate) / rate, ODDS_A_STEP)))


def endless(seen: set[str]) -> list[list[StoredPuzzle]]:
    """The lowest steps take only small boards."""
    steps: list[list[StoredPuzzle]] = [[] for _ in range(puzzles.STEPS)]
    for number in count():
        for size, colours in ENDLESS_KINDS:
            suited = range(3 * (size - 4), len(steps))
            wanting = [step for step in suited if len(steps[step]) < PER_STEP]
            if not wanting:
                continue
            board = search.candidate(size, colours, number)
            if shape(board) not in seen and (step := step_of(board)) in wanting:
                seen.add(shape(board))
                steps[step].append(record(board, number))
        if all(len(step) == PER_STEP for step in steps):
            break
    return steps


def write(path: Path, data: Sequence[object]) -> None:
    """With each board on a line."""
    text = json.dumps(data).replace('{"candidate"', '\n  {"candidate"').replace(" \n", "\n")
    path.write_text(text.replace(', {"example"', ',\n{"example"') + "\n", newline="\n")


if __name__ == "__main__":
    chosen: set[str] = set()
    write(puzzles.LADDER, [chapter(idea, chosen) for idea in Idea])
    write(puzzles.ENDLESS, endless(chosen))
