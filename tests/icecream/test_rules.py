from collections import Counter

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


def test_classic_mastermind_allows_any_repeats():
    assert len(CLASSIC.codes()) == 1296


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
    "changed",
    [
        {"length": 0},
        {"length": 7},
        {"flavours": 10},
        {"flavours": 3},
        {"repeats": "x"},
        {"rows": 0},
        {"rows": 2.5},
        {"length": "4"},
    ],
)
def test_impossible_rules_are_refused(changed):
    with pytest.raises(Malformed):
        Rules(**vars(Rules.for_level("hard")) | changed)
