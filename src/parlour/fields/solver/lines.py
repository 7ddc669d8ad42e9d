"""Ways to a clear that need no search: the dealer's, in any order, and those found before."""

from collections import OrderedDict
from collections.abc import Sequence

from parlour.fields.board import CELLS, EMPTY, Board
from parlour.fields.building import Solution
from parlour.fields.solver.tracing import trace

Paths = Sequence[Sequence[str]]
# A board as the numbers that its cells had when it was dealt.
NumberedBoard = tuple[tuple[int, ...], ...]

REMEMBERED = 4000
ORDERS_TRIED = 100

# So that a player who follows one hint to a clear gets the rest of it at once, and for certain.
_known: OrderedDict[Board, Solution] = OrderedDict()


def remember(board: Board, solution: Paths) -> None:
    paths = [list(path) for path in solution]
    for done, path in enumerate(paths):
        _known[board] = paths[done:]
        _known.move_to_end(board)
        board = board.remove(path)
    while len(_known) > REMEMBERED:
        _known.popitem(last=False)


def forget() -> None:
    _known.clear()


def recall(board: Board) -> Solution | None:
    return _known.get(board) if board.left else []


def reorder(start: Board, solution: Paths, played: Paths) -> Solution | None:
    """If only the solution's own sets of cells were played, an order for the rest that works."""
    numbers = tuple(
        tuple(x * start.height + y for y, mark in enumerate(column) if mark != EMPTY)
        for x, column in enumerate(start.columns)
    )
    pieces, _ = _replay(numbers, solution)
    gone, numbers = _replay(numbers, played)
    if not set(gone) <= set(pieces):
        return None
    dead_ends: set[NumberedBoard] = set()

    def finish(numbers: NumberedBoard, rest: list[frozenset[int]]) -> Solution | None:
        if not rest:
            return []
        places = {n: (x, y) for x, column in enumerate(numbers) for y, n in enumerate(column)}
        for piece in rest:
            if numbers in dead_ends or len(dead_ends) >= ORDERS_TRIED:
                break
            if path := trace([places[n] for n in piece]):
                later = finish(_without(numbers, piece), [p for p in rest if p != piece])
                if later is not None:
                    return [path, *later]
        dead_ends.add(numbers)
        return None

    return finish(numbers, [piece for piece in pieces if piece not in gone])


def _replay(numbers: NumberedBoard, paths: Paths) -> tuple[list[frozenset[int]], NumberedBoard]:
    pieces = []
    for path in paths:
        pieces.append(frozenset(numbers[x][y] for x, y in (CELLS[name] for name in path)))
        numbers = _without(numbers, pieces[-1])
    return pieces, numbers


def _without(numbers: NumberedBoard, piece: frozenset[int]) -> NumberedBoard:
    return tuple(tuple(n for n in column if n not in piece) for column in numbers)
