from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from parlour.icecream import LEVELS, Rules
from parlour.refusal import Illegal, Malformed

CLASSIC = Rules(length=4, flavours=6, repeats="any", positional=False, rows=10)


@pytest.mark.parametrize(
    ("level", "shape", "codes", "with_doubles"),
    [
        ("easy", (4, 8, True, 8), 1680, 3696),
        ("medium", (3, 6, False, 10), 120, 210),
        ("hard", (4, 6, False, 10), 360, 1080),
    ],
)
def test_the_levels_are_those_of_the_box(level, shape, codes, with_doubles):
    rules = Rules.for_level(level)
    assert (rules.length, rules.flavours, rules.positional, rules.rows) == shape
    assert len(set(rules.codes())) == codes
    assert len(set(Rules.for_level(level, doubles=True).codes())) == with_doubles


def test_junior_is_a_level_but_not_one_of_the_box():
    assert Rules.for_level("junior") == Rules(3, 4, "none", positional=True, rows=6)
    assert list(LEVELS) == ["easy", "medium", "hard"]
    with pytest.raises(Malformed, match="junior level has no doubles"):
        Rules.for_level("junior", doubles=True)


def test_the_levels_that_are_not_from_the_box():
    assert Rules.for_level("classic") == CLASSIC
    assert Rules.for_level("master") == Rules(5, 8, "any", positional=False, rows=12)
    assert Rules.for_level("bulls") == Rules(4, 10, "none", False, 10, guess_repeats=False)
    with pytest.raises(Malformed, match="classic level has no doubles"):
        Rules.for_level("classic", doubles=True)


def test_bulls_and_cows_has_a_zero_and_no_repeats_in_a_guess():
    rules = Rules.for_level("bulls")
    assert rules.pegs("0123", "1029") == "XOO."
    assert (rules.guesses()[-1], len(rules.guesses())) == ("0987", 5040)
    with pytest.raises(Illegal, match="a guess cannot use a flavour twice"):
        rules.check_guess("1123")
    with pytest.raises(Malformed, match="“a” is not a digit"):
        rules.check_guess("123a")


@pytest.mark.parametrize(("repeats", "most"), [("none", 0), ("pair", 1), ("any", 6)])
@pytest.mark.parametrize(("length", "flavours"), [(1, 1), (3, 10), (4, 4), (4, 5)])
def test_a_code_is_found_by_its_number(length, flavours, repeats, most):
    rules = Rules(length, flavours, repeats, False, 10)
    rows = product("1234567890"[:flavours], repeat=length)
    codes = ["".join(row) for row in rows if length - len(set(row)) <= most]
    assert [rules.code_at(at) for at in range(rules.code_count)] == rules.codes() == codes
    # A seed deals the code that it would pick from the list.
    assert rules.random_code(Random(7)) == Random(7).choice(codes)


def test_the_largest_rules_have_a_million_codes():
    rules = Rules(6, 10, "any", False, 20)
    assert (rules.code_count, rules.code_at(12_349)) == (10**6, "123450")


@pytest.mark.parametrize(
    ("level", "code", "guess", "pegs"),
    [
        ("hard", "1233", "3213", "XXOO"),
        ("hard", "1234", "1111", "X..."),
        ("easy", "1234", "2214", ".XOX"),
        ("easy", "1234", "5511", "..O."),
        ("easy", "1233", "3331", "O.XO"),
        ("medium", "123", "312", "OOO"),
        ("medium", "123", "456", "..."),
    ],
)
def test_pegs(level, code, guess, pegs):
    assert Rules.for_level(level, doubles=True).pegs(code, guess) == pegs


def pegs_by_counting(codes, guess, positional):
    """The pegs for all codes at once, by counting flavours instead of pairing tokens off."""
    guess = np.array([int(digit) for digit in guess])
    brown = codes == guess
    marks = np.where(brown, ord("X"), ord("."))
    for place, flavour in enumerate(guess):
        unmatched_in_code = ((codes == flavour) & ~brown).sum(axis=1)
        claims_so_far = ((guess == flavour) & ~brown)[:, : place + 1].sum(axis=1)
        marks[~brown[:, place] & (claims_so_far <= unmatched_in_code), place] = ord("O")
    return (marks if positional else -np.sort(-marks)).astype(np.uint8).tobytes().decode()


@pytest.mark.parametrize(("level", "stride"), [("easy", 32), ("medium", 1), ("hard", 8)])
def test_pegs_for_every_code_and_guess(level, stride, sample):
    """Every pair is one of these but for the flavours' names, and a share of the rest is tried."""
    # The codes with doubles include all those without.
    rules = Rules.for_level(level, doubles=True)
    every, stride = rules.codes(), stride * sample(4, for_a_release=1)
    as_numbers = np.array([[int(digit) for digit in code] for code in every])
    for at, guess in enumerate(rules.guesses()):
        names_in_order = rules.digits.startswith("".join(dict.fromkeys(guess)))
        share = slice(None) if names_in_order else slice(at % stride, None, stride)
        given = "".join([rules.pegs(code, guess) for code in every[share]])
        assert given == pegs_by_counting(as_numbers[share], guess, rules.positional), guess


def test_a_double_is_exactly_one_pair():
    rules = Rules.for_level("hard", doubles=True)
    shapes = {tuple(sorted(Counter(code).values())) for code in rules.codes()}
    assert shapes == {(1, 1, 1, 1), (1, 1, 2)}
    assert rules.check_code("1233") == "1233"
    for code in ("1122", "1112", "1111"):
        with pytest.raises(Illegal, match="only one pair"):
            rules.check_code(code)


def test_the_limit_on_repeats_binds_the_code_only():
    rules = Rules.for_level("hard")
    assert rules.check_guess("1111") == "1111"
    with pytest.raises(Illegal, match="Without doubles"):
        rules.check_code("1123")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("123", "exactly 4 flavours"),
        ("12345", "exactly 4 flavours"),
        ("1237", "“7” is not a flavour in play"),
        ("0123", "“0” is not a flavour in play"),
        ("12３4", "“３” is not a flavour in play"),
        (1234, "digits in quotes"),
        (["1", "2", "3", "4"], "digits in quotes"),
    ],
)
def test_a_malformed_row_is_refused_with_its_cause(row, cause):
    with pytest.raises(Malformed, match=cause):
        Rules.for_level("hard").pegs("1234", row)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"length": 0}, "at least one of each"),
        ({"length": 7}, "at most 6 places"),
        ({"flavours": 11}, "10 flavours"),
        ({"flavours": 3}, "too few flavours.*at least 4"),
        ({"flavours": 2, "repeats": "pair"}, "too few flavours.*at least 3"),
        ({"repeats": "x"}, "Repeats must be"),
        ({"repeats": "any", "guess_repeats": False}, "could not be cracked"),
        ({"rows": 0}, "at least one row"),
        ({"rows": 2.5}, "whole numbers"),
        ({"length": "4"}, "whole numbers"),
    ],
)
def test_impossible_rules_are_refused_with_the_reason(changed, cause):
    with pytest.raises(Malformed, match=cause):
        Rules(**vars(Rules.for_level("hard")) | changed)
