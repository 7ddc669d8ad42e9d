"""Computer players. They know the rules and the rows, and nothing else."""

from collections.abc import Sequence
from random import Random

from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.rules import Row, Rules

STRENGTHS = ("easy", "medium", "perfect")
# The weaker players guess a code that fits the rows they heed. This is the chance for each row.
_ATTENTION = {"easy": 0.25, "medium": 0.7}


def choose_guess(rules: Rules, rows: Sequence[Row], strength: str, chance: Random) -> str:
    if strength == "perfect":
        return _best_in_disguise(rules, rows, chance)
    grid = grid_for(rules)
    heeded = [row for row in rows if chance.random() < _ATTENTION[strength]]
    codes = grid.fits(*heeded)
    for row in rows:
        codes &= ~grid.only(row.guess)
    return grid.nth(codes, chance.randrange(codes.bit_count()))


def _best_in_disguise(rules: Rules, rows: Sequence[Row], chance: Random) -> str:
    """Renaming the flavours varies the play among equals, so that no setter can learn it."""
    renamed = "".join(chance.sample(rules.digits, rules.flavours))
    there, back = str.maketrans(rules.digits, renamed), str.maketrans(renamed, rules.digits)
    guess, _ = guess_to_play(rules, [Row(guess.translate(there), pegs) for guess, pegs in rows])
    return guess.translate(back)
