"""The best next guess, and the best possible total."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from parlour.icecream.coach.engine import solve, solve_in_full
from parlour.icecream.coach.messages import ENDLESS
from parlour.icecream.coach.peg_grid import PegGrid, grid_for
from parlour.icecream.coach.rows import codes_that_fit, is_cracked, read_rows
from parlour.icecream.rules import Row, Rules


@dataclass(frozen=True)
class Advice:
    guess: str
    # How many codes still fit.
    remaining: int
    # The least sum of further tries over those codes.
    total: int
    # If False, `guess` is a good guess, and `total` an estimate from above.
    exact: bool


def advise(rules: Rules, rows: Iterable[Sequence[str]] = ()) -> Advice:
    """A guess with the least expected number of further tries, given (guess, pegs) rows."""
    grid = grid_for(rules)
    played = read_rows(rules, rows)
    codes = codes_that_fit(grid, played)
    guess, total, exact = solve(grid, codes)
    return Advice(guess, codes.bit_count(), 0 if is_cracked(played) else total, exact)


def optimal_total(rules: Rules) -> int:
    """The least possible sum of tries over all codes, searched afresh at each call."""
    return solve_in_full(PegGrid(rules)).total


def guess_to_play(rules: Rules, rows: Sequence[Row]) -> tuple[str, bool]:
    """The best guess for the rows that the board has left, and whether that is certain."""
    grid, left = grid_for(rules), rules.rows - len(rows)
    guess, _, exact = solve(grid, codes_that_fit(grid, rows), left if left > 0 else ENDLESS)
    return guess, exact
