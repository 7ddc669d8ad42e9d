"""A finished code, guess by guess, with skill told apart from luck.

Every figure is in tries. For a cracked code, tries taken = par + cost - luck.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from parlour.icecream.coach.engine import solve
from parlour.icecream.coach.rows import in_row, numbered
from parlour.icecream.coach.table import table_for
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Illegal
from parlour.text import t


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
class Review:
    code: str
    cracked: bool
    # The mean tries of best play, over all codes.
    par: float
    cost: float
    luck: float
    guesses: tuple[ReviewedGuess, ...]


def review_game(rules: Rules, code: str, guesses: Iterable[str]) -> Review:
    table = table_for(rules)
    rules.check_code(code)
    codes = table.codes
    best = solve(table, codes)
    par = best.total / len(codes)
    reviewed: list[ReviewedGuess] = []
    cracked = False
    for number, given in numbered(guesses):
        with in_row(number):
            guess = rules.check_guess(given)
            if cracked:
                raise Illegal(t("The code was already cracked."))
        cracked = guess == code
        row = Row(guess, rules.pegs(code, guess))
        parts = [solve(table, part) for part in table.split(codes, table.number(guess))]
        total = len(codes) + sum(part.total for part in parts)
        left = codes[table.fits(row)[codes]]
        following = solve(table, left)
        tries_to_come = 0 if cracked else following.total / len(left)
        reviewed.append(
            ReviewedGuess(
                *row,
                before=len(codes),
                after=len(left),
                could_win=table.number(guess) in codes,
                best=guess if total <= best.total else table.text(best.guess),
                cost=max(total - best.total, 0) / len(codes),
                luck=total / len(codes) - 1 - tries_to_come,
                exact=best.exact and all(part.exact for part in parts),
            )
        )
        codes, best = left, following
    cost, luck = sum(row.cost for row in reviewed), sum(row.luck for row in reviewed)
    return Review(code, cracked, par, cost, luck, tuple(reviewed))
