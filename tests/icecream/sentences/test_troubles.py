"""What the companion says of pegs that cannot be true."""

from dataclasses import replace
from itertools import combinations
from random import Random

from parlour.icecream import Row
from tests.support.claims import Claims


def clash(game, last, earlier=()):
    """Those rows cannot all be true, and none of them can be spared from saying so."""
    rows = [*earlier, last]
    others = combinations(rows, len(rows) - 1)
    return not game.by(rows).any() and all(game.by(some).any() for some in others)


def wrong_rows(game):
    rows = enumerate(game.rows, 1)
    return [n for n, (guess, pegs) in rows if game.oracle.pegs(game.code, guess) != pegs]


def suspects(game):
    """With one slip, the rows without which the rest could be true."""
    numbers = set(range(1, len(game.rows) + 1))
    return [number for number in sorted(numbers) if game.by(numbers - {number}).any()]


TROUBLES = {
    "These pegs cannot all be true.": lambda g: not g.fitting.any(),
    "These pegs do not fit that code.": wrong_rows,
    "Row <N> cannot be right: no code gives that guess those pegs.": clash,
    "Row <N> contradicts rows? <ROWS>: no code fits (?:both|them all).": clash,
    "Row <ROWS> could be wrong. Tap it to correct it.": lambda g, rows: (
        rows == suspects(g) == [g.answer["wrong_row"]]
    ),
    "Rows <ROWS> could be wrong. Tap one to correct it.": lambda g, rows: (
        rows == suspects(g) and "wrong_row" not in g.answer
    ),
    "With that code, the pegs of rows? <ROWS> are wrong.": lambda g, rows: (
        rows == wrong_rows(g) and g.answer["wrong_row"] in rows
    ),
}


def test_the_companion_blames_only_rows_that_could_be_wrong(games):
    troubles = Claims(TROUBLES)
    for seed, played in enumerate(game for game in games if game.rows):
        chance, rows = Random(seed), list(played.rows)
        guess = rows[at := chance.randrange(len(rows))].guess
        rows[at] = Row(guess, played.oracle.pegs(chance.choice(played.oracle.guesses), guess))
        game, told = replace(played, rows=rows), seed % 3 == 0
        if not (wrong_rows(game) if told else not game.fitting.any()):
            continue
        answer = game.companion(code=game.code if told else None)
        for part in ("headline", "trouble") if told else ("headline", "trouble", "doubt"):
            troubles.check(answer[part], replace(game, answer=answer))
    assert troubles.never_said() == []
