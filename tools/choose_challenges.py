"""Sets each Journey board's challenge: `python -m tools.choose_challenges`.

A challenge is to clear the board in few paths, or with a certain colour last. A search finds a
clear that meets it, and no clear of the plain player's does.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from rich.progress import track

from parlour import fields
from parlour.core.terminal import err
from parlour.fields import challenges, groups
from parlour.fields.board import CELLS, LONGEST, Board
from parlour.fields.building import Solution
from parlour.fields.challenges import Challenge, StoredChallenge
from parlour.fields.levels import LEVELS
from parlour.fields.solver.tracing import trace

WIDTH = 200
# The sets of cells that have been removed, as `groups` writes them.
Play = tuple[int, ...]
Sets = Callable[[Board], Iterator[int]]


def choose(level: int) -> StoredChallenge:
    """A search that finds none starts again further along the dealer's clear, and at last works
    its way back with the splitting of groups allowed."""
    deal = fields.journey(level)
    plain = plain_clears(deal.board)
    colours = sorted(set("".join(deal.board.columns)) - {last for _, last in plain})
    starts = list(enumerate(accumulate(deal.solution[:-1], Board.remove, initial=deal.board)))
    for sets_of, order in (_whole_groups, starts), (_all_sets, starts[::-1]):
        for done, board in order:
            begun, rest = deal.solution[:done], short_clear(board, sets_of)
            if rest and done + len(rest) < min(paths for paths, _ in plain):
                return _stored(Challenge(paths=done + len(rest), last=None), begun + rest)
            for colour in colours:
                if rest := short_clear(board, sets_of, last=colour):
                    return _stored(Challenge(paths=None, last=colour), begun + rest)
    raise LookupError(f"No challenge was found for board {level}.")


@cache
def plain_clears(board: Board) -> set[tuple[int, str]]:
    """The number of paths and the last colour of every clear that the plain player can make."""
    clears = set()
    for cells in [] if board.stranded() else groups.largest_sets(board):
        after = groups.without(board, cells)
        if not after.left:
            clears.add((1, max("".join(board.columns))))
        clears |= {(paths + 1, last) for paths, last in plain_clears(after)}
    return clears


def short_clear(board: Board, sets_of: Sets, last: str = "") -> Solution | None:
    """A beam search, a path at a time."""
    beam: dict[Board, Play] = {board: ()} if last in str(board) else {}
    while beam:
        reached = {}
        for after, play in _next_positions(beam, sets_of):
            if not after.left:
                return [trace(groups.cells_of(cells, board.height)) or [] for cells in play]
            if last in "".join(after.columns):
                reached[after] = play
        beam = {position: reached[position] for position in sorted(reached, key=_work)[:WIDTH]}
    return None


def _next_positions(beam: dict[Board, Play], sets_of: Sets) -> Iterator[tuple[Board, Play]]:
    for board, play in beam.items():
        for cells in sets_of(board):
            if not (after := groups.without(board, cells)).stranded():
                yield after, (*play, cells)


def _whole_groups(board: Board) -> Iterator[int]:
    for group in groups.groups(board):
        yield from groups.largest_sets_in(group, board.height)


def _all_sets(board: Board) -> Iterator[int]:
    for path in board.moves():
        yield groups.bits_of((CELLS[name] for name in path), board.height)


def _work(board: Board) -> int:
    """A cell that is in no group yet counts double."""
    return 2 * board.left - sum(min(group.bit_count(), LONGEST) for group in groups.groups(board))


def _stored(challenge: Challenge, clear: Solution) -> StoredChallenge:
    return StoredChallenge(challenge=challenge, solution=[" ".join(path) for path in clear])


if __name__ == "__main__":
    lines = [json.dumps(choose(level)) for level in track(LEVELS, "Boards", console=err)]
    challenges.DATA.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", newline="\n")
