"""The devilish setter, who picks no code. It gives each guess the pegs that leave most codes open.

A game holds a stand-in for the code, and the devil may swap it for any other that fits the rows.
So only choosing the next stand-in is slow, and a replay needs nothing from here.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from parlour.icecream.rules import Row, Rules

if TYPE_CHECKING:
    from parlour.icecream.coach.peg_grid import Codes, PegGrid

# With more rows of flavours than this, an answer may take over a millisecond.
QUICK = 2000


def is_slow(rules: Rules) -> bool:
    return bool(rules.flavours**rules.length > QUICK)


def stand_in(rules: Rules, rows: Sequence[Row], guess: str) -> str:
    """A code that fits the rows, and gives the guess the devil's pegs."""
    grid = _grid(rules)
    _, codes = _worst(grid, grid.fits(*rows), guess)
    return grid.first(codes)


def has_answered(rules: Rules, rows: Sequence[Row]) -> bool:
    """Whether every row has the pegs that the devil gives it."""
    grid = _grid(rules)
    codes = grid.every_code
    for guess, given in rows:
        pegs, codes = _worst(grid, codes, guess)
        if pegs != given:
            return False
    return True


def _worst(grid: "PegGrid", codes: "Codes", guess: str) -> tuple[str, "Codes"]:
    """A tie goes to the poorer pegs, so a guess wins only when no other code is left.

    Stored games and links are checked against this choice, so it must never change.
    """
    return min(grid.by_pegs(codes, guess), key=lambda part: (-part[1].bit_count(), part[0]))


def _grid(rules: Rules) -> "PegGrid":
    # The rules need not import the coach until somebody plays the devil.
    from parlour.icecream.coach.peg_grid import grid_for

    return grid_for(rules)
