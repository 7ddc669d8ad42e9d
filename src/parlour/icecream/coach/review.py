"""A finished code, guess by guess, with skill told apart from luck.

Every figure is in tries. For a cracked code, tries taken = par + cost - luck. Guesses are judged
as hints are chosen, by `engine.solve`, which knows how many rows are left.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor

from parlour.core.text import t
from parlour.icecream.coach.engine import solve, total_with
from parlour.icecream.coach.messages import ENDLESS
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.rows import in_row, numbered
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Illegal


@dataclass(frozen=True)
class ReviewedGuess:
    guess: str
    pegs: str
    # How many codes fitted before the pegs, and after.
    before: int
    after: int
    # Whether the guess was one of the codes that fitted.
    could_win: bool
    # The guess itself, if none was better.
    best: str
    # How many more tries this guess needs than the best, on average over the codes that fitted.
    cost: float
    # How many tries these pegs saved, against the average of all pegs that it could have got.
    luck: float
    exact: bool


@dataclass(frozen=True)
class RoundedFigures:
    """A review's figures to two decimals, rounded so that they still add up."""

    par: float
    cost: float
    luck: float
    # Guess by guess.
    costs: tuple[float, ...]
    lucks: tuple[float, ...]


@dataclass(frozen=True)
class Review:
    code: str
    cracked: bool
    # The mean tries of best play, over all codes.
    par: float
    cost: float
    luck: float
    guesses: tuple[ReviewedGuess, ...]
    shown: RoundedFigures


def review_game(rules: Rules, code: str, guesses: Iterable[str]) -> Review:
    grid = grid_for(rules)
    rules.check_code(code)
    played = numbered(guesses)
    codes, rows = grid.every_code, rules.rows if len(played) <= rules.rows else ENDLESS
    best = solve(grid, codes, rows)
    par = best.total / codes.bit_count()
    reviewed: list[ReviewedGuess] = []
    cracked = False
    for number, given in played:
        with in_row(number):
            guess = rules.check_guess(given)
            if cracked:
                raise Illegal(t("The code was already cracked."))
        cracked = guess == code
        row = Row(guess, rules.pegs(code, guess))
        _, total, exact = total_with(grid, codes, guess, rows - number + 1)
        left = codes & grid.fits(row)
        following = solve(grid, left, rows - number)
        tries_to_come = 0 if cracked else following.total / left.bit_count()
        reviewed.append(
            ReviewedGuess(
                *row,
                before=codes.bit_count(),
                after=left.bit_count(),
                could_win=grid.holds(codes, guess),
                best=guess if total <= best.total else best.guess,
                cost=max(total - best.total, 0) / codes.bit_count(),
                luck=total / codes.bit_count() - 1 - tries_to_come,
                exact=best.exact and exact,
            )
        )
        codes, best = left, following
    cost, luck = sum(row.cost for row in reviewed), sum(row.luck for row in reviewed)
    return Review(code, cracked, par, cost, luck, tuple(reviewed), _shown(par, reviewed))


def _shown(par: float, guesses: Sequence[ReviewedGuess]) -> RoundedFigures:
    costs, savings = [row.cost for row in guesses], [-row.luck for row in guesses]
    tries, par = round(par + sum(costs) + sum(savings), 2), round(par, 2)
    cost, saving = _round_to_sum([sum(costs), sum(savings)], tries - par)
    lucks = _round_to_sum([row.luck for row in guesses], -saving)
    return RoundedFigures(par, cost, 0 - saving, _round_to_sum(costs, cost), lucks)


def _round_to_sum(figures: Sequence[float], total: float) -> tuple[float, ...]:
    """To hundredths that have that total. The figures nearest to the next hundredth go up."""
    hundredths = [round(100 * figure, 6) for figure in figures]
    rounded = [floor(figure) for figure in hundredths]
    nearest = sorted(range(len(figures)), key=lambda at: rounded[at] - hundredths[at])
    for at in nearest[: round(100 * total) - sum(rounded)]:
        rounded[at] += 1
    return tuple(figure / 100 for figure in rounded)
