"""A finished code, guess by guess, with skill told apart from luck.

Every figure is in tries. For a cracked code, tries taken = par + cost - luck. Guesses are judged
as hints are chosen, by `weighing.solve`, which knows how many rows are left.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor

from parlour.core.text import t
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.rows import in_row, numbered
from parlour.icecream.coach.search.messages import ENDLESS
from parlour.icecream.coach.weighing import solve, total_with
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Illegal

# Good play never needs this many tries more than its mean.
SPARE_ROWS = 3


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
    # If False, `best` is only a good guess, and the cost an estimate.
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
    # If False, par, cost and luck are estimates.
    exact: bool


def review_game(rules: Rules, code: str, guesses: Iterable[str]) -> Review:
    grid = grid_for(rules)
    rules.check_code(code)
    played = _read_guesses(rules, code, guesses)
    rows = rules.rows if len(played) <= rules.rows and _has_rows_enough(rules) else ENDLESS
    # The codes that fitted before each guess, and after the last.
    fitted = [grid.fits(*played[:at]) for at in range(len(played) + 1)]
    counts = [codes.bit_count() for codes in fitted]
    best = [solve(grid, codes, rows - at) for at, codes in enumerate(fitted)]
    own = [total_with(grid, fitted[at], row.guess, rows - at) for at, row in enumerate(played)]
    # A player's guess may do better than the one that the coach estimated.
    least = [min(a.total, b.total) for a, b in zip(best, [*own, best[-1]], strict=True)]

    reviewed = []
    for at, row in enumerate(played):
        tries_to_come = 0 if row.guess == code else least[at + 1] / counts[at + 1]
        reviewed.append(
            ReviewedGuess(
                *row,
                before=counts[at],
                after=counts[at + 1],
                could_win=grid.holds(fitted[at], row.guess),
                best=row.guess if own[at].total == least[at] else best[at].guess,
                cost=(own[at].total - least[at]) / counts[at],
                luck=own[at].total / counts[at] - 1 - tries_to_come,
                exact=best[at].exact and own[at].exact,
            )
        )
    par, cracked = least[0] / counts[0], any(row.guess == code for row in played)
    cost, luck = sum(row.cost for row in reviewed), sum(row.luck for row in reviewed)
    exact = all(weighed.exact for weighed in best + own)
    return Review(code, cracked, par, cost, luck, tuple(reviewed), _shown(par, reviewed), exact)


def _has_rows_enough(rules: Rules) -> bool:
    """For good play. If not, a lost code counts for so little that bad rows would look cheap."""
    grid = grid_for(rules)
    within = solve(grid, grid.every_code, rules.rows).total
    is_roomy = rules.rows > within / rules.code_count + SPARE_ROWS
    return is_roomy or within >= solve(grid, grid.every_code, ENDLESS).total


def _read_guesses(rules: Rules, code: str, guesses: Iterable[str]) -> list[Row]:
    rows: list[Row] = []
    for number, given in numbered(guesses):
        with in_row(number):
            guess = rules.check_guess(given)
            if rows and rows[-1].guess == code:
                raise Illegal(t("The code was already cracked."))
        rows.append(Row(guess, rules.pegs(code, guess)))
    return rows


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
