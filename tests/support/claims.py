"""Reads Ice Cream Code's sentences back from the English, and works out pegs in its own way."""

import re
from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.rules import DIGITS

DIGIT = dict(zip(FLAVOURS, DIGITS, strict=True)) | {f"digit {digit}": digit for digit in DIGITS}
PARTS = {
    "N": (r"\d+", int),
    "ROWS": (r"\d+(?:(?:, | and )\d+)*", lambda said: [int(n) for n in re.findall(r"\d+", said)]),
    "FLAVOUR": ("|".join(DIGIT), DIGIT.get),
    "FLAVOURS": (
        "(?:{0})(?:(?:, | and )(?:{0}))*".format("|".join(DIGIT)),
        lambda said: {DIGIT[name] for name in re.split(", | and ", said)},
    ),
    "TEXT": (".+?", str),
}


class Claims:
    """Each kind of sentence, as a pattern with `<PARTS>`, and what must hold where it is said."""

    def __init__(self, checks):
        self._seen = Counter(dict.fromkeys(checks, 0))
        self._kinds = [
            (
                pattern,
                re.compile(re.sub(r"<(\w+)>", lambda part: f"({PARTS[part[1]][0]})", pattern)),
                [PARTS[part][1] for part in re.findall(r"<(\w+)>", pattern)],
                check,
            )
            for pattern, check in checks.items()
        ]

    def read(self, sentence, facts):
        for pattern, expression, readers, check in self._kinds:
            if found := expression.fullmatch(str(sentence)):
                self._seen[pattern] += 1
                parts = (read(part) for read, part in zip(readers, found.groups(), strict=True))
                return check(facts, *parts)
        raise AssertionError(f"Nothing checks: {sentence}")

    def check(self, sentence, facts):
        assert self.read(sentence, facts), (str(sentence), facts)

    def never_said(self):
        return [pattern for pattern, count in self._seen.items() if not count]


class Oracle:
    """A set of codes is a mask over `codes`."""

    def __init__(self, rules):
        self.rules = rules
        self.guesses = ["".join(row) for row in product(rules.digits, repeat=rules.length)]
        least = {"none": rules.length, "pair": rules.length - 1, "any": 1}[rules.repeats]
        self.codes = [row for row in self.guesses if len(set(row)) >= least]
        if not rules.guess_repeats:
            self.guesses = self.codes
        self.every = np.ones(len(self.codes), bool)
        self._scoops = np.array(self.codes).view("U1").reshape(-1, rules.length)
        self._at = {digit: (self._scoops == digit).T.copy() for digit in rules.digits}
        self._counts = {digit: at.sum(0) for digit, at in self._at.items()}
        self._numbers = {code: number for number, code in enumerate(self.codes)}
        self._replies, self.least = cache(self._replies), cache(self.least)

    def at(self, digit, place):
        return self._at[digit][place - 1]

    def count(self, digit):
        return self._counts[digit]

    def holds(self, codes, row):
        return row in self._numbers and bool(codes[self._numbers[row]])

    def like(self, draft):
        placed = (self.at(digit, place) for place, digit in enumerate(draft, 1) if digit != ".")
        return np.logical_and.reduce([self.every, *placed])

    def fitting(self, rows):
        fits = (self._replies(guess) == self._number(pegs) for guess, pegs in rows)
        return np.logical_and.reduce([self.every, *fits])

    def pegs(self, code, guess):
        """`code` may be any row."""
        spare = Counter(mine for mine, tried in zip(code, guess, strict=True) if mine != tried)
        pegs = ""
        for mine, tried in zip(code, guess, strict=True):
            spare[tried] -= mine != tried
            pegs += "X" if mine == tried else "O" if spare[tried] >= 0 else "."
        return pegs if self.rules.positional else "".join(sorted(pegs, reverse=True))

    def least(self, codes, rows):
        """The least sum of tries over a tuple of codes, by trying every guess. For small rules."""
        if rows == 0 or len(codes) == 1:
            return len(codes)
        telling = (guess for guess in self.guesses if codes not in self._parts(codes, guess))
        return min(self.total(codes, guess, rows) for guess in telling)

    def total(self, codes, guess, rows):
        return len(codes) + sum(self.least(part, rows - 1) for part in self._parts(codes, guess))

    def _parts(self, codes, guess):
        parts, replies = {}, self._replies(guess)
        for code in codes:
            if code != guess:
                parts.setdefault(replies[self._numbers[code]], []).append(code)
        return list(map(tuple, parts.values()))

    def _weight(self, place):
        """A reply is a number: a brown peg counts 7 and a beige one 1, times this."""
        return 8**place if self.rules.positional else 1

    def _number(self, pegs):
        return sum({"X": 7, "O": 1, ".": 0}[peg] * self._weight(at) for at, peg in enumerate(pegs))

    def _replies(self, guess):
        browns = [self._at[digit][place] for place, digit in enumerate(guess)]
        spare = {digit: self.count(digit) for digit in guess}
        for digit, brown in zip(guess, browns, strict=True):
            spare[digit] = spare[digit] - brown
        replies = np.zeros(len(self.codes), np.int32)
        for place, (digit, brown) in enumerate(zip(guess, browns, strict=True)):
            beige = ~brown & (spare[digit] > 0)
            spare[digit] = spare[digit] - beige
            replies += (7 * brown + beige) * self._weight(place)
        return replies


oracle_for = cache(Oracle)


def total_by_replay(rules, tree):
    """A strategy's sum of tries over every code, and its most. Every node must be reached."""
    pegs, tries = oracle_for(rules).pegs, []

    def play(node, codes, made):
        guess, parts = rules.check_guess(node["guess"]), {}
        for code in codes:
            parts.setdefault(pegs(code, guess), []).append(code)
        tries.extend(made for _ in parts.pop("X" * rules.length, []))
        assert parts.keys() == node["next"].keys()
        for given, part in parts.items():
            play(node["next"][given], part, made + 1)

    play(tree, oracle_for(rules).codes, 1)
    assert len(tries) == rules.code_count
    return sum(tries), max(tries)
