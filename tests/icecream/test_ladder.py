import json
from itertools import groupby, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import icecream
from parlour.icecream import Row, Rules
from parlour.icecream.deduction.explaining import explain
from parlour.icecream.deduction.ladder import CHAPTERS, DATA, PER_CHAPTER, STEPS, Riddle, spares
from parlour.icecream.deduction.reasoner import prove
from parlour.icecream.flavours import FLAVOURS
from tools import choose_icecream_ladder as chooser

LADDER = icecream.ladder()
NUMBERS = range(1, len(CHAPTERS) + 1)


def puzzles_of(chapter):
    on_the_ladder = [puzzle for puzzle in LADDER if puzzle.chapter == chapter]
    return on_the_ladder + spares(2 * chapter - 2) + spares(2 * chapter - 1)


def codes_that_fit(rules, rows, agree=str.__eq__):
    codes = map("".join, permutations(rules.digits, rules.length))
    return [c for c in codes if all(agree(pegs, rules.pegs(c, guess)) for guess, pegs in rows)]


def by_place(heeded):
    """For a player who understands only some pegs."""
    return lambda pegs, got: all(a == b for a, b in zip(pegs, got, strict=True) if a in heeded)


def without_counting(pegs, got):
    """For a player who sees only that a row has no pegs, all its pegs, or no browns."""
    whole = "." not in pegs or set(pegs) == {"."}
    return (not whole or pegs.count(".") == got.count(".")) and ("X" in pegs or "X" not in got)


def thoughts(rules, rows):
    return explain(rules, rows, list(FLAVOURS.values())[: rules.flavours])


def test_the_ladder_climbs_from_two_scoops_in_full_chapters():
    runs = [(chapter, len(list(run))) for chapter, run in groupby(p.chapter for p in LADDER)]
    assert runs == [(chapter, PER_CHAPTER) for chapter in NUMBERS]
    assert len(set(LADDER)) == len(LADDER) >= 60
    assert (LADDER[0].rules.length, LADDER[0].rules.flavours) == (2, 3)
    assert all(spares(step) for step in range(STEPS))


@pytest.mark.parametrize("chapter", NUMBERS)
def test_each_puzzle_has_one_code_and_yields_to_its_chapters_ideas(chapter):
    for puzzle in puzzles_of(chapter):
        assert codes_that_fit(puzzle.rules, puzzle.rows) == [puzzle.code]
        assert puzzle.code not in [row.guess for row in puzzle.rows]
        assert chooser.proof_of(puzzle)
        assert chooser.needs_its_idea(puzzle)


@pytest.mark.parametrize(
    ("chapter", "too_little", "enough"),
    [
        (1, None, by_place("X")),
        (2, by_place("X."), by_place("XO")),
        (3, by_place("XO"), by_place("XO.")),
        (5, None, without_counting),
        (6, without_counting, str.__eq__),
    ],
)
def test_by_brute_force_each_puzzle_needs_its_chapters_idea(chapter, too_little, enough):
    for puzzle in puzzles_of(chapter):
        assert codes_that_fit(puzzle.rules, puzzle.rows, enough) == [puzzle.code]
        assert not too_little or len(codes_that_fit(puzzle.rules, puzzle.rows, too_little)) > 1


def test_only_the_last_three_chapters_need_two_rows_in_mind_at_once():
    assert [chooser.yields_row_by_row(p) for p in LADDER] == [p.chapter < 7 for p in LADDER]


@pytest.mark.release
def test_the_command_chooses_what_is_stored(monkeypatch):
    # Only a chapter's first size, as all take minutes.
    monkeypatch.setattr(chooser, "SIZES", [sizes[:1] for sizes in chooser.SIZES])
    stored = json.loads(DATA.read_bytes())[8]
    assert chooser.choose(9) == {"ladder": stored["ladder"][:2], "spares": stored["spares"][:10]}


def test_a_disguise_changes_the_code_and_not_the_reasoning():
    disguises = [LADDER[50].disguised(Random(seed)) for seed in range(10)]
    assert len({puzzle.code for puzzle in disguises}) > 6
    for puzzle in disguises:
        assert codes_that_fit(puzzle.rules, puzzle.rows) == [puzzle.code]
        assert chooser.pattern(puzzle) == chooser.pattern(LADDER[50])


@given(st.data(), st.integers(2, 4), st.integers(4, 6), st.booleans())
def test_the_reasoner_says_only_what_is_true(data, length, flavours, positional):
    rules = Rules(length, flavours, "none", positional, 10)
    code = data.draw(st.sampled_from(rules.codes()))
    guesses = data.draw(st.lists(st.sampled_from(rules.guesses()), min_size=3, max_size=6))
    rows = [Row(guess, rules.pegs(code, guess)) for guess in guesses]
    if prove(rules, rows) is None:
        assert not positional or len(codes_that_fit(rules, rows)) > 1
        return
    assert codes_that_fit(rules, rows) == [code]
    told = thoughts(rules, rows)
    assert "".join(told[-1]["placed"]) == code
    for thought in told:
        assert str(thought["text"])
        if not thought["supposing"]:
            assert all(map(str.__contains__, thought["possible"], code))
            assert set(thought["needed"]) <= set(code)


def test_a_proof_in_words():
    puzzle = Riddle.parse(2, "3 21 13 23")
    assert [str(thought["text"]) for thought in thoughts(puzzle.rules, puzzle.rows)] == [
        "In row 2, mango has a brown peg. So mango is in place 1.",
        "In row 1, strawberry has a beige peg. So strawberry is in the code.",
        "The code has strawberry, and only one place is left for it. So strawberry is in place 2.",
    ]
