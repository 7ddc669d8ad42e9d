"""Why a move loses the clear, or keeps it: in the ideas that the ladder teaches."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import TypedDict

from parlour.core.text import Phrase, t, tn
from parlour.fields import groups, puzzles
from parlour.fields.board import CELLS, EMPTY, SHORTEST, Board, Cell, Path, cell_name

# A larger group has too many paths to compare a hint with.
LARGEST_EXPLAINED = 16


class Idea(IntEnum):
    """Each has the number of its chapter in the ladder."""

    PATHS = 1
    FALLS = 2
    ORDER = 3
    FOUR = 4
    BRIDGE = 5
    SPLIT = 6


class Loss(TypedDict):
    """What was wrong with the move that lost a clear."""

    chapter: puzzles.FieldsChapter
    words: Phrase
    # Where the harm can be seen, on the board after the move.
    cells: list[str]


def for_loss(board: Board, played: Path, solution: Sequence[Path]) -> Loss:
    """`solution` clears the board, and nothing does after `played`."""
    after, idea = board.remove(played), missed_by(board, played, solution)
    cells = after.stranded() or (_knot(board, played) if idea == Idea.PATHS else [])
    n, taken = len(cells), _cells(played)
    waiting = [piece for piece in pieces(board, solution) if not piece & taken]
    is_torn = any(_is_path(board, p) and _pulls_apart(board, taken, p) for p in waiting)
    words = {
        Idea.PATHS: t("It leaves a group that no path runs through."),
        Idea.FALLS: t("Some of its sweets had to wait for others to fall beside them."),
        Idea.ORDER: t("It came too early: the fall pulls apart sweets that had to go first.")
        if is_torn
        else t("It came too early: another path had to go first."),
        Idea.FOUR: tn(
            "It strands {n} sweet: a path needs four.",
            "It strands {n} sweets: a path needs four.",
            n,
        ),
        Idea.BRIDGE: tn(
            "It breaks the bridge between columns, and strands {n} sweet.",
            "It breaks the bridge between columns, and strands {n} sweets.",
            n,
        ),
        Idea.SPLIT: t("Its sweets had to be shared between two paths."),
    }
    return Loss(chapter=puzzles.chapter(idea), words=words[idea], cells=cells)


def for_hint(board: Board, path: Path, clears: bool) -> Phrase:
    if not clears:
        return t("No clear is in sight. This is the best path that the solver found.")
    after = board.remove(path)
    if not after.left:
        return t("It is the last one.")
    cells, longer = _cells(path), _longer_paths(board, len(path))
    if rivals := [other for other in longer if other & cells]:
        ideas = {_strands(board, other) for other in rivals}
        if ideas == {Idea.FOUR}:
            return t("Stop there: a longer path would leave fewer than four of its colour.")
        if None not in ideas:
            return t("Stop there: the rest is a bridge to others of its colour.")
        return t("Take just this part, and keep the rest for another path.")
    all_known = all(group.bit_count() <= LARGEST_EXPLAINED for group in groups.groups(board))
    longest = [other for other in longer if all_known and len(other) == max(map(len, longer))]
    if longest and all(_strands(board, other) for other in longest):
        return t("The longest path has to wait: it would strand sweets now.")
    if longest and all(_pulls_apart(board, other, cells) for other in longest):
        return t("Take it now: after the longest path, it would fall apart.")
    if _in_groups(after) > _in_groups(board) - len(path):
        return t("After it, sweets of one colour fall together.")
    if len(_stretch_of(board, cells)) == len(path):
        return t("It takes the last of its colour there, so none is stranded.")
    return t("It leaves enough of its colour for another.")


def missed_by(board: Board, played: Path, solution: Sequence[Path]) -> Idea:
    """The idea that would have kept a player from that losing move."""
    cells = _cells(played)
    if idea := _strands(board, cells):
        return idea
    if _knot(board, played):
        return Idea.PATHS
    sharing = [piece for piece in pieces(board, solution) if piece & cells]
    if sharing == [cells]:
        return Idea.ORDER
    return Idea.SPLIT if len(sharing) > 1 else Idea.FALLS


def missed_in(board: Board, played: Sequence[Path]) -> Idea:
    """The first thing to go wrong in a lost game, as far as that can be seen without a search."""
    for path in played:
        if idea := _strands(board, _cells(path)):
            return idea
        board = board.remove(path)
    return Idea.PATHS if any(groups.groups(board)) else Idea.FALLS


def pieces(board: Board, solution: Sequence[Path]) -> list[set[Cell]]:
    """Where the cells of each path lie now, before any has fallen."""
    rows = [[y for y, mark in enumerate(column) if mark != EMPTY] for column in board.columns]
    found = []
    for number, path in enumerate(solution):
        # Until the first move, a board that was typed in may have gaps.
        piece = {(x, rows[x][y] if number else y) for x, y in _cells(path)}
        rows = [[y for y in column if (x, y) not in piece] for x, column in enumerate(rows)]
        found.append(piece)
    return found


def _strands(board: Board, cells: set[Cell]) -> Idea | None:
    """How taking those cells strands others, if it does."""
    rest = _stretch_of(board, cells) - cells
    if 0 < len(rest) < SHORTEST:
        return Idea.FOUR
    after = groups.without(board, groups.bits_of(cells, board.height))
    return Idea.BRIDGE if len(after.stranded()) > len(board.stranded()) else None


def _knot(board: Board, played: Path) -> list[str]:
    """The rest of the path's colour, if it ends up as one group that holds no path."""
    after, (x, y) = board.remove(played), CELLS[played[0]]
    for cells in after.stretches(board.columns[x][y]):
        group = groups.bits_of(cells, after.height)
        small = len(cells) <= LARGEST_EXPLAINED and group in groups.groups(after)
        if small and not groups.largest_sets_in(group, after.height):
            return [cell_name(cell) for cell in cells]
    return []


def _longer_paths(board: Board, length: int) -> list[set[Cell]]:
    """The cells of each group's longest paths, where they are longer than that."""
    return [
        set(groups.cells_of(bits, board.height))
        for group in groups.groups(board)
        if length < group.bit_count() <= LARGEST_EXPLAINED
        for bits in groups.largest_sets_in(group, board.height)
        if bits.bit_count() > length
    ]


def _pulls_apart(board: Board, taken: set[Cell], cells: set[Cell]) -> bool:
    fallen = ((x, y - sum(a == x and b < y for a, b in taken)) for x, y in cells)
    return not _is_path(board, fallen)


def _is_path(board: Board, cells: Iterable[Cell]) -> bool:
    bits = groups.bits_of(cells, board.height)
    return groups.largest_sets_in(bits, board.height) == [bits]


def _stretch_of(board: Board, cells: Collection[Cell]) -> set[Cell]:
    x, y = next(iter(cells))
    return next(set(s) for s in board.stretches(board.columns[x][y]) if (x, y) in s)


def _in_groups(board: Board) -> int:
    return sum(group.bit_count() for group in groups.groups(board))


def _cells(path: Path) -> set[Cell]:
    return {CELLS[name] for name in path}
