"""Each step of a puzzle's reasoning is true of its rows, and follows from the notes before it.

So is what is said of a wrong answer.
"""

import re
from dataclasses import dataclass
from random import Random

import numpy as np

from parlour import icecream
from parlour.core.game import Occasion, Viewer
from parlour.icecream.deduction.explaining import explain
from parlour.icecream.deduction.ladder import STEPS, Riddle, spares
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.game import IceCreamCode
from tests.support.claims import PARTS, Claims, oracle_for
from tests.support.rules import play, set_up, start

GAME = IceCreamCode()


@dataclass(frozen=True)
class Step:
    puzzle: Riddle
    # The notes before it.
    possible: list[str]
    needed: str

    @property
    def oracle(self):
        return oracle_for(self.puzzle.rules)

    @property
    def noted(self):
        """The codes that the notes allow."""
        places = enumerate(self.possible, 1)
        at = [sum((self.oracle.at(d, n) for d in may), ~self.oracle.every) for n, may in places]
        return np.logical_and.reduce([*at, *(self.oracle.count(d) > 0 for d in self.needed)])

    def row(self, number):
        return self.puzzle.rows[number - 1]

    def pegs(self, number, marks="XO"):
        return sum(map(self.row(number).pegs.count, marks))

    def by(self, *numbers):
        return self.noted & self.oracle.fitting(map(self.row, numbers))

    def places_for(self, digit):
        return sum(digit in digits for digits in self.possible)

    def in_row(self, number, sure, placed):
        """That row's flavours which are, or may be, in the code or in their place."""
        scoops = list(zip(self.row(number).guess, self.possible, strict=True))
        if placed:
            return {d for d, may in scoops if (may == d if sure else d in may)}
        return {d for d, _ in scoops if (d in self.needed if sure else self.places_for(d))}

    def differ(self, one, other, placed):
        guesses = (self.row(one).guess, self.row(other).guess)
        a, b = ({(d, placed and at) for at, d in enumerate(guess, 1)} for guess in guesses)
        return {digit for digit, _ in a ^ b}


def has_peg(mark):
    return lambda s, row, digit: (digit, mark) in zip(*s.row(row), strict=True)


def counting(kind, marks):
    placed = marks == "X"
    return {
        f"Row <N> has <N> {kind}s?, and <FLAVOURS> earns? (?:it|them).": lambda s, row, n, who: (
            n == s.pegs(row, marks) and who == s.in_row(row, True, placed)
        ),
        f"Row <N> has <N> {kind}s?, and only <FLAVOURS> can earn (?:it|them).": (
            lambda s, row, n, who: n == s.pegs(row, marks) and who == s.in_row(row, False, placed)
        ),
        f"Row <N> has <N> {kind}s? more than row <N>, and they differ only in <FLAVOURS>.": (
            lambda s, row, n, other, who: (
                n == s.pegs(row, marks) - s.pegs(other, marks)
                and who == s.differ(row, other, placed)
            )
        ),
        f"Rows <N> and <N> have equally many {kind}s, and they differ only in <FLAVOURS>.": (
            lambda s, row, other, who: (
                s.pegs(row, marks) == s.pegs(other, marks) and who == s.differ(row, other, placed)
            )
        ),
    }


REASONS = {
    "In row <N>, <FLAVOUR> has a brown peg.": has_peg("X"),
    "In row <N>, <FLAVOUR> has a beige peg.": has_peg("O"),
    "In row <N>, <FLAVOUR> has no peg.": has_peg("."),
    "Row <N> has no pegs at all.": lambda s, row: s.pegs(row) == 0,
    "Row <N> has a peg for every flavour in it.": lambda s, row: (
        s.pegs(row) == len(set(s.row(row).guess))
    ),
    "Row <N> has no brown peg.": lambda s, row: s.pegs(row, "X") == 0,
    "Only one flavour is left for place <N>.": lambda s, place: len(s.possible[place - 1]) == 1,
    "Only just enough flavours are left to make a code.": lambda s: (
        len(set("".join(s.possible))) == len(s.possible)
    ),
    "We know all the flavours of the code.": lambda s: len(s.needed) == len(s.possible),
    "The code has <FLAVOUR>, and only one place is left for it.": lambda s, digit: (
        digit in s.needed and s.places_for(digit) == 1
    ),
    "No place is left for <FLAVOUR>.": lambda s, digit: s.places_for(digit) == 0,
    **counting("peg", "XO"),
    **counting("brown peg", "X"),
    "But then row <N> would have other pegs!": lambda s, row: not s.by(row).any(),
    "But then no code could be made!": lambda s: not s.noted.any(),
}
FINDINGS = {
    "<FLAVOURS> (?:is|are) in the code": lambda o, who: np.all([o.count(d) for d in who], 0),
    "<FLAVOURS> (?:is|are) left out": lambda o, who: ~np.any([o.count(d) for d in who], 0),
    "<FLAVOUR> is in place <N>": lambda o, digit, place: o.at(digit, place),
    "<FLAVOUR> is not in place <N>": lambda o, digit, place: ~o.at(digit, place),
}
FINDING = rf"{PARTS['FLAVOURS'][0]} (?:is|are) (?:in the code|left out|(?:not )?in place \d)"


def test_every_step_is_true_and_follows():
    reasons, findings = Claims(REASONS), Claims(FINDINGS)
    endless = [puzzle.disguised(Random(step)) for step in range(STEPS) for puzzle in spares(step)]
    for puzzle in icecream.ladder() + endless:
        rules = puzzle.rules
        step = Step(puzzle, [rules.digits] * rules.length, "")
        for thought in explain(rules, puzzle.rows, list(FLAVOURS.values())[: rules.flavours]):
            text = str(thought["text"])
            if not text.startswith("Let us suppose that "):
                reason, found = text.split(" So ")
                reasons.check(reason, step)
                assert re.findall(FINDING, found)
                for finding in re.findall(FINDING, found):
                    true = findings.read(finding, step.oracle)
                    assert true[step.by(*(at + 1 for at in thought["rows"]))].all(), text
                    assert thought["supposing"] or step.oracle.holds(true, puzzle.code), text
            step = Step(puzzle, thought["possible"], thought["needed"])
        assert step.possible == list(puzzle.code)
    assert reasons.never_said() == findings.never_said() == []


def test_a_wrong_answer_breaks_the_row_named_and_stars_are_one_count():
    for number, puzzle in enumerate(icecream.ladder(), 1):
        oracle = oracle_for(puzzle.rules)
        others = [code for code in oracle.codes if code != puzzle.code]
        wrong = Random(number).choices(others, k=number % 4)
        answers = ({"guess": answer} for answer in (*wrong, puzzle.code))
        state = play(GAME, start(GAME, set_up(GAME, {"puzzle": number})), *answers)
        view, [standing] = GAME.view(state, Viewer(frozenset({0})), 0), GAME.standings(state)
        for answer, fault in zip(wrong, view["puzzle"]["wrong"], strict=True):
            row = puzzle.rows[fault["row"]]
            assert fault["pegs"] == oracle.pegs(answer, row.guess) != row.pegs
        assert str(view["ending"]) == "Solved!"
        chapters = GAME.choices(Occasion(progress=standing.progress))["chapters"]
        rung = [rung for chapter in chapters for rung in chapter["puzzles"]][number - 1]
        assert view["score"] == standing.score == rung["stars"] == (3, 2, 1, 1)[len(wrong)]
