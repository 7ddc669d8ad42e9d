"""Seeded games, with the facts against which sentences about them are held."""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
from random import Random

from parlour.core.game import Viewer
from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.game import IceCreamCode
from tests.support.claims import Oracle, oracle_for
from tests.support.rules import ask, play, set_up, start

GAME = IceCreamCode()
KINDS = [("junior", False), *product(LEVELS, (False, True))]
GUESSER = 1
# Too large to search exactly. Rules of one's own stand in the place of a level.
LARGE = ["master", "bulls", Rules(6, 7, "pair", False, 14), Rules(5, 10, "any", True, 9)]
LARGEST = [Rules(6, 10, "any", False, 12)]


def rules_of(level, doubles):
    return level if isinstance(level, Rules) else Rules.for_level(level, doubles)


@dataclass(frozen=True)
class Played:
    level: str | Rules
    doubles: bool
    code: str
    rows: list[Row]
    # What the sentence under test is about, and what it came with.
    row: int | None = None
    place: int | None = None
    offer: str | None = None
    draft: str = ""
    answer: dict | None = None

    @property
    def rules(self):
        return rules_of(self.level, self.doubles)

    @property
    def options(self):
        if isinstance(self.level, Rules):
            return {"rules": asdict(self.level)}
        return {"level": self.level, "doubles": self.doubles}

    @property
    def oracle(self) -> Oracle:
        return oracle_for(self.rules)

    @property
    def cracked(self):
        return bool(self.rows) and self.rows[-1].guess == self.code

    @property
    def ran_out(self):
        return not self.cracked and len(self.rows) == self.rules.rows

    @property
    def guess(self):
        return self.rows[self.row - 1].guess

    @property
    def fitting(self):
        return self.oracle.fitting(self.rows)

    @property
    def before(self):
        return self.oracle.fitting(self.rows[: self.row - 1])

    def left_by(self, guess):
        """How many codes would have fitted, with that guess in this row."""
        pegs = self.oracle.pegs(self.code, guess)
        return (self.before & self.oracle.fitting([(guess, pegs)])).sum()

    def by(self, numbers):
        return self.oracle.fitting([self.rows[number - 1] for number in numbers])

    @cached_property
    def view(self):
        actions = [{"code": self.code}, *({"guess": row.guess} for row in self.rows)]
        if not (self.cracked or self.ran_out):
            actions.append({"give_up": True})
        state = play(GAME, start(GAME, set_up(GAME, self.options, seats=2)), *actions)
        return GAME.view(state, Viewer(frozenset({GUESSER})), 0)

    def review(self):
        return ask(GAME, {"topic": "review"}, self.view, [GUESSER])

    def companion(self, **more):
        return ask(GAME, {"topic": "companion", **self.options, "rows": self.rows, **more}, None)


def game_of(code, *guesses, level="easy", doubles=False):
    pegs = oracle_for(rules_of(level, doubles)).pegs
    return Played(level, doubles, code, [Row(guess, pegs(code, guess)) for guess in guesses])


def seeded_game(seed, kinds=KINDS):
    """Its player has a habit or two, and may give up or hit on the code at any time."""
    chance, (level, doubles) = Random(seed), kinds[seed % len(kinds)]
    rules = rules_of(level, doubles)
    oracle = oracle_for(rules)
    code, rows = chance.choice(oracle.codes), []
    habits = {
        "best": lambda: guess_to_play(rules, rows)[0],
        "fitting": lambda: oracle.codes[chance.choice(oracle.fitting(rows).nonzero()[0].tolist())],
        "any": lambda: chance.choice(oracle.guesses),
        "repeat": lambda: rows[-1].guess if rows else chance.choice(oracle.guesses),
    }
    own = chance.choices(list(habits.values()), weights=[3, 5, 2, 1], k=chance.choice([1, 2]))
    gives_up, lucky = (chance.randrange(4 * rules.rows) for _ in range(2))
    while len(rows) not in (gives_up, rules.rows) and not (rows and rows[-1].guess == code):
        guess = code if len(rows) == lucky else chance.choice(own)()
        rows.append(Row(guess, oracle.pegs(code, guess)))
    return Played(level, doubles, code, rows)


ENDINGS = {
    "Cracked on try <N>!": lambda g, n: g.cracked and n == len(g.rows),
    "No row was tried.": lambda g: not g.rows,
}


def shared(one, other):
    return sum(min(one.count(digit), other.count(digit)) for digit in set(one) - {"."})


def matches(one, other):
    return sum(map(str.__eq__, one, other))
