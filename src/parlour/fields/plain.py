"""The plain player, the yardstick of difficulty.

It always removes a largest removable set of cells, picked evenly among ties.
"""

from collections.abc import Iterator
from functools import lru_cache

from parlour.fields.board import Board
from parlour.fields.chance import Chance
from parlour.fields.groups import largest_sets, without

# Plays of one board meet the same positions again and again, as do those of a board being built.
_choices = lru_cache(maxsize=512)(largest_sets)
_after = lru_cache(maxsize=512)(without)


def plays(board: Board, chance: Chance) -> Iterator[int]:
    """The cells left at the end of one play after another."""
    while True:
        position = board
        while sets := _choices(position):
            position = _after(position, chance.pick(sets))
        yield position.left
