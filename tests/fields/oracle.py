"""Slow and obvious play, to check the quick kinds against. It shares only the rules with them."""

from functools import cache
from itertools import groupby

from hypothesis import strategies as st

from parlour.fields import Board, points
from parlour.fields.board import cell_name


@cache
def moves(board):
    """One path for each removable set of cells."""
    colours = {
        (x, y): mark
        for x, column in enumerate(board.columns)
        for y, mark in enumerate(column)
        if mark != "."
    }
    found = {}

    def extend(path):
        if len(path) >= 4:
            found[frozenset(path)] = path
        x, y = path[-1]
        for step in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if len(path) < 12 and step not in path and colours.get(step) == colours[x, y]:
                extend([*path, step])

    for cell in colours:
        extend([cell])
    return {cells: [cell_name(cell) for cell in path] for cells, path in found.items()}


def fewest_left(board):
    @cache
    def least(board):
        fewest = board.left
        for path in sorted(moves(board).values(), key=len, reverse=True):
            fewest = fewest and min(fewest, least(board.remove(path)))
        return fewest

    return least(board)


@cache
def most_points(board):
    after = (points(len(path)) + most_points(board.remove(path)) for path in moves(board).values())
    return max(after, default=0 if board.left else 500)


def earned(board, paths):
    return sum(points(len(path)) for path in paths) + (0 if replay(board, paths).left else 500)


@cache
def clear(board):
    """Paths that clear the board, or None."""
    for path in sorted(moves(board).values(), key=len, reverse=True):
        if (rest := clear(board.remove(path))) is not None:
            return [path, *rest]
    return None if board.left else []


def groups(board):
    """The sets of like cells that touch."""
    found = []
    for x, column in enumerate(board.columns):
        for y, mark in enumerate(column.rstrip(".")):
            like = {(a, b) for a, b in ((x - 1, y), (x, y - 1)) if board.columns[a][b] == mark}
            touched = [group for group in found if group & like]
            found = [group for group in found if group not in touched]
            found.append({(x, y)}.union(*touched))
    return found


def positions(board):
    """Every position that play can reach."""
    found, waiting = {board}, [board]
    while waiting:
        position = waiting.pop()
        new = {position.remove(path) for path in moves(position).values()} - found
        found |= new
        waiting += new
    return found


def longest_line(board):
    """The most like cells in a straight line."""
    lines = [*board.columns, *board.lines()]
    return max(len(list(run)) for line in lines for _, run in groupby(line))


def replay(board, paths):
    for path in paths:
        board = board.remove(path)
    return board


@st.composite
def small_boards(draw):
    """Of any shape, with gaps and floating cells too."""
    width = draw(st.integers(1, 7))
    height = draw(st.integers(1, min(16, 18 // width)))
    marks = draw(st.sampled_from(["AB", "AAB", "AAABBBG", "AAABBB.", "GGG."]))
    pick = draw(st.randoms(use_true_random=True)).choices
    return Board.parse("\n".join("".join(pick(marks, k=width)) for _ in range(height)))
