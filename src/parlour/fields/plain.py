"""The plain player, the yardstick of difficulty.

It always removes a largest removable set of cells, picked evenly among ties.
"""

from collections.abc import Iterator
from functools import cache

from parlour.fields.board import Board
from parlour.fields.chance import Chance
from parlour.fields.groups import largest_sets, without


def plays(board: Board, chance: Chance) -> Iterator[int]:
    """The cells left at the end of one play after another."""
    # Plays of one board meet the same positions again and again.
    choices, after = cache(largest_sets), cache(without)
    while True:
        position = board
        while sets := choices(position):
            position = after(position, chance.pick(sets))
        yield position.left
