"""The best next guess, and the best possible total."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from parlour.core.text import t, tn
from parlour.icecream.coach.engine import UNLIMITED, Task
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.rows import codes_that_fit, is_cracked, read_rows
from parlour.icecream.coach.search.messages import ENDLESS
from parlour.icecream.coach.weighing import solve, start_engine
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Illegal, TooLarge


@dataclass(frozen=True)
class Advice:
    guess: str
    # How many codes still fit.
    remaining: int
    # The least sum of further tries over those codes.
    total: int
    # If False, `guess` is a good guess, and `total` an estimate.
    exact: bool


def advise(rules: Rules, rows: Iterable[Sequence[str]] = ()) -> Advice:
    """A guess with the least expected number of further tries, given (guess, pegs) rows."""
    grid = grid_for(rules)
    played = read_rows(rules, rows)
    codes = codes_that_fit(grid, played)
    guess, total, exact = solve(grid, codes, ENDLESS)
    return Advice(guess, codes.bit_count(), 0 if is_cracked(played) else total, exact)


def optimal_total(rules: Rules) -> int:
    """The least possible sum of tries over all codes, each cracked within the board's rows."""
    grid = grid_for(rules)
    if rules.rows == 1 or rules.code_count == 1:
        total = 1 if rules.code_count == 1 else ENDLESS
    else:
        engine = start_engine(2**21 if rules.code_count > 1500 else 2**16)
        best = engine.search(Task(grid, grid.every_code, rules.rows, strict=True), UNLIMITED)
        if best is None:
            raise TooLarge(
                t("These rules are too large for an exact search. Ask for a strategy instead.")
            )
        total = best.total
    if total >= ENDLESS:
        raise cannot_be_done(rules.rows)
    return total


def cannot_be_done(tries: int) -> Illegal:
    return Illegal(
        tn(
            "It cannot be done: no strategy cracks every code in {n} try.",
            "It cannot be done: no strategy cracks every code within {n} tries.",
            tries,
        )
    )


def guess_to_play(rules: Rules, rows: Sequence[Row]) -> tuple[str, bool]:
    """The best guess for the rows that the board has left, and whether that is certain."""
    grid, left = grid_for(rules), rules.rows - len(rows)
    guess, _, exact = solve(grid, codes_that_fit(grid, rows), left if left > 0 else ENDLESS)
    return guess, exact
