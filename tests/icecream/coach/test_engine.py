"""The search, against reference totals, against play, and against a search with no shortcuts."""

import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.icecream import Row, Rules
from parlour.icecream.coach import advise, optimal_total, weighing
from parlour.icecream.coach.engine import UNLIMITED, Task
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.search.messages import ENDLESS
from parlour.refusal import Illegal, Malformed, TooLarge
from tools import openings

CLASSIC = Rules.for_level("classic")
EASY, HARD = Rules.for_level("easy"), Rules.for_level("hard")
TOTALS = {
    "easy": (EASY, 5708),
    "easy-doubles": (Rules.for_level("easy", True), 13714),
    "medium": (Rules.for_level("medium"), 436),
    "medium-doubles": (Rules.for_level("medium", True), 828),
    "hard": (HARD, 1435),
    "hard-doubles": (Rules.for_level("hard", True), 4634),
    "classic": (CLASSIC, 5625),
}
every_rule_set = pytest.mark.parametrize(("rules", "total"), TOTALS.values(), ids=TOTALS)


def parts(rules, codes, guess):
    by_pegs = defaultdict(list)
    for code in codes:
        if code != guess:
            by_pegs[rules.pegs(code, guess)].append(code)
    return by_pegs


def listed(table, codes):
    return [table.text(at) for at, bit in enumerate(reversed(f"{codes:b}")) if bit == "1"]


def play_all(rules, rows, codes):
    """The tries that following the advice takes, over all these codes. Pegs come from the rules."""
    advice = advise(rules, rows)
    assert len(rows) < rules.rows
    tries = len(codes) + sum(
        play_all(rules, [*rows, (advice.guess, pegs)], part)
        for pegs, part in parts(rules, codes, advice.guess).items()
    )
    assert (advice.remaining, advice.total, advice.exact) == (len(codes), tries, True)
    return tries


@cache
def remembered_pegs(rules):
    return cache(rules.pegs)


def plain_total(rules, codes, rows=None, late=1):
    """A code that outlasts the rows takes `late` tries more."""
    guesses = rules.guesses()
    pegs = remembered_pegs(rules)

    @cache
    def total(codes, rows):
        if rows == 0:
            return len(codes) * late
        splits = set()
        for guess in guesses:
            by_pegs = defaultdict(tuple)
            for code in codes:
                if code != guess:
                    by_pegs[pegs(code, guess)] += (code,)
            splits.add(frozenset(by_pegs.values()))
        return len(codes) + min(
            sum(total(part, rows and rows - 1) for part in split)
            for split in splits
            if codes not in split
        )

    return total(tuple(codes), rows)


@every_rule_set
def test_reference_totals(rules, total):
    assert optimal_total(rules) == total


def test_the_book_of_openings_is_what_the_search_finds():
    assert openings.book() == openings.BOOK.read_text("utf-8"), "Run: python -m tools.openings"


def test_a_total_keeps_within_the_rows():
    assert optimal_total(replace(CLASSIC, rows=5)) == 5626
    for rows in (1, 2, 4):
        with pytest.raises(Illegal, match=f"It cannot be done: .* {rows} tr"):
            optimal_total(replace(CLASSIC, rows=rows))


@every_rule_set
def test_the_advice_achieves_the_total_against_every_code(rules, total):
    assert play_all(rules, [], rules.codes()) == total


@every_rule_set
def test_the_table_agrees_with_the_rules(rules, total):
    table, chance = grid_for(rules), Random(total)
    assert listed(table, table.fits()) == rules.codes()
    every_pegs = set(map("".join, product("XO.", repeat=rules.length)))
    if not rules.positional:
        every_pegs = {"".join(sorted(pegs, reverse=True)) for pegs in every_pegs}
    for guess in [*chance.choices(rules.guesses(), k=8), "1121"[: rules.length]]:
        by_pegs = parts(rules, rules.codes(), guess)
        by_pegs["X" * rules.length] = [guess] * rules.allows(guess)
        for pegs in every_pegs:
            assert listed(table, table.fits(Row(guess, pegs))) == by_pegs[pegs]
        for pegs, codes in table.by_pegs(table.every_code, guess):
            assert listed(table, codes) == by_pegs.pop(pegs)
        assert not any(by_pegs.values())


@pytest.mark.parametrize("positional", [False, True])
@pytest.mark.parametrize(
    ("length", "flavours", "repeats"),
    [
        (1, 1, "none"),
        (1, 9, "any"),
        (5, 1, "any"),
        (2, 5, "any"),
        (2, 6, "none"),
        (3, 3, "any"),
        # By place, this is the junior level.
        (3, 4, "none"),
        (4, 3, "pair"),
        (5, 2, "any"),
    ],
)
def test_small_rules_against_a_plain_search(length, flavours, repeats, positional):
    rules = Rules(length, flavours, repeats, positional, 10)
    assert optimal_total(rules) == plain_total(rules, rules.codes())


@pytest.mark.parametrize("positional", [False, True])
@given(st.sets(st.integers(0, 63), min_size=3, max_size=20))
def test_any_set_of_codes_against_a_plain_search(positional, numbers):
    table = grid_for(Rules(3, 4, "any", positional, 10))
    codes = sum(1 << number for number in numbers)
    assert weighing.solve(table, codes, ENDLESS).total == plain_total(
        table.rules, map(table.text, numbers)
    )


@pytest.mark.parametrize(
    "rules",
    [
        Rules(2, 7, "any", False, 9),
        Rules(3, 4, "any", False, 9),
        Rules(2, 8, "none", False, 9, guess_repeats=False),
        Rules(3, 5, "none", False, 9, guess_repeats=False),
        # It has more replies than a byte holds.
        Rules(6, 2, "any", True, 9),
    ],
)
@pytest.mark.parametrize("rows", [2, 3, 4])
def test_few_rows_against_a_plain_search(rules, rows, sample):
    table, chance, engine = grid_for(rules), Random(rows), weighing.start_engine(2**10)
    for size in (3, 5, 8, 12, sample(14, for_a_release=20)):
        chosen = chance.sample(rules.codes(), size)
        codes = sum(map(table.only, chosen))
        assert weighing.solve(table, codes, rows).total == plain_total(rules, chosen, rows)
        strict = engine.search(Task(table, codes, rows, strict=True), UNLIMITED)
        assert strict.total == min(plain_total(rules, chosen, rows, late=inf), ENDLESS)


@pytest.mark.parametrize("first", ["1111", "1112", "1122", "1123", "1234"])
def test_every_position_after_one_guess_is_exact_on_the_largest_level(first):
    table = grid_for(Rules.for_level("easy", doubles=True))
    for part in table.split(table.every_code, first):
        assert weighing.solve(table, part, ENDLESS).exact


def test_past_its_budget_the_search_gives_a_close_estimate():
    table = grid_for(CLASSIC)
    estimate = weighing.estimate(Task(table, table.every_code))
    assert not estimate.exact
    assert 5625 <= estimate.total <= 5625 * 1.01


def test_advice_says_when_it_is_an_estimate():
    advice = advise(Rules(4, 7, "any", False, 10))
    assert (advice.exact, advice.remaining) == (False, 2401)
    assert 11228 <= advice.total <= 11228 * 1.02


@pytest.mark.parametrize(("level", "best_known"), [("master", 178_700), ("bulls", 26_274)])
def test_looking_one_guess_ahead_comes_near_the_best_known_total(level, best_known):
    advice = advise(Rules.for_level(level))
    assert not advice.exact
    assert advice.total == pytest.approx(best_known, rel=0.02)


def test_a_cracked_code_needs_no_more_tries():
    advice = advise(HARD, [("1234", "XXXX")])
    assert (advice.guess, advice.remaining, advice.total) == ("1234", 1, 0)


@pytest.mark.parametrize("pegs", ["xo..", "OX", ".O.X"])
def test_pooled_pegs_are_read_as_people_type_them(pegs):
    assert advise(HARD, [["1123", pegs]]) == advise(HARD, [("1123", "XO..")])


@pytest.mark.parametrize(
    ("rules", "row", "reason"),
    [
        (HARD, ("123", "X..."), "exactly 4 flavours"),
        (HARD, ("1237", "X..."), "not a flavour in play"),
        (HARD, (1234, "X..."), "as digits"),
        (HARD, ("1234", "XB.."), "not pegs"),
        (HARD, ("1234", None), "not pegs"),
        (HARD, ("1234", "XO..."), "need 4 places"),
        (EASY, ("1234", "XO"), "need 4 places"),
        (HARD, "12", "a guess and its pegs"),
        (HARD, ("1234",), "a guess and its pegs"),
    ],
)
def test_a_malformed_row_is_named(rules, row, reason):
    with pytest.raises(Malformed, match=f"Row 2: .*{reason}"):
        advise(rules, [("1234", "OO.."), row])


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([("1111", "X..."), ("1234", "XXXO")], "Row 2 cannot be right"),
        ([("1111", "X"), ("2222", "X"), ("1111", "")], "Row 3 contradicts row 1:"),
        ([("1111", ""), ("3456", "XOO"), ("2222", ""), ("1234", "X")], "Row 3 .* rows 1 and 2:"),
    ],
)
def test_contradictory_rows_are_named(rows, reason):
    with pytest.raises(Illegal, match=reason):
        advise(HARD, rows)


@pytest.mark.parametrize("rules", [Rules(6, 10, "any", False, 9), Rules.for_level("master")])
def test_rules_too_large_for_an_exact_total_are_refused(rules):
    with pytest.raises(TooLarge, match="too large for an exact search"):
        optimal_total(rules)


def test_endless_rows_are_refused():
    with pytest.raises(TooLarge, match="at most 100 rows"):
        advise(HARD, iter(lambda: ("1234", "XO.."), None))


def test_ctrl_c_stops_a_long_search():
    script = """
import signal, threading
from parlour.icecream import Rules
from parlour.icecream.coach import optimal_total
optimal_total(Rules.for_level("medium"))
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
optimal_total(Rules(6, 4, "any", False, 10))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert b"KeyboardInterrupt" in result.stderr
