import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach import advise
from parlour.icecream.coach.hints import Position, hint, read_draft
from parlour.icecream.flavours import FLAVOURS
from parlour.refusal import Malformed

EASY, HARD = Rules.for_level("easy"), Rules.for_level("hard")
DIGIT = {name: str(digit) for digit, name in enumerate(FLAVOURS, 1)}
# What each sentence claims of a code, read back from the English.
CLAIMS = {
    r"(\w+) must be in place (\d)": lambda code, a, at: code[int(at) - 1] == DIGIT[a],
    r"(\w+) cannot be in place (\d)": lambda code, a, at: code[int(at) - 1] != DIGIT[a],
    r"(\w+) must be in the code": lambda code, a: DIGIT[a] in code,
    r"(\w+) cannot be in the code": lambda code, a: DIGIT[a] not in code,
    r"(\w+) must be in the code more than once": lambda code, a: code.count(DIGIT[a]) > 1,
    r"(\w+) cannot be in the code twice": lambda code, a: code.count(DIGIT[a]) < 2,
    r"(\w+) or (\w+) must be in the code": lambda code, a, b: DIGIT[a] in code or DIGIT[b] in code,
}


def ask(rules, rows, step, draft=None):
    rows = [Row(*row) for row in rows]
    answer = hint(Position(rules, rows, list(FLAVOURS.values()), read_draft(rules, draft)), step)
    return {**answer, "text": str(answer["text"])}


def claim_of(text):
    for pattern, claim in CLAIMS.items():
        if found := re.fullmatch(rf"Because of rows? [\d, and]+, {pattern}\.", text):
            return lambda code: claim(code, *found.groups())
    raise AssertionError(text)


def fitting(rules, rows):
    return {c for c in rules.codes() if all(rules.pegs(c, guess) == pegs for guess, pegs in rows)}


@st.composite
def positions(draw):
    rules = Rules.for_level(draw(st.sampled_from(list(LEVELS))), draw(st.booleans()))
    code = draw(st.sampled_from(rules.codes()))
    guesses = draw(st.lists(st.sampled_from(rules.guesses()), min_size=1, max_size=4))
    draft = draw(st.text(rules.digits + ".", min_size=rules.length, max_size=rules.length))
    return rules, [(guess, rules.pegs(code, guess)) for guess in guesses], draft


def test_the_first_step_counts():
    assert ask(HARD, [], 1)["text"] == "360 codes are possible."
    assert ask(HARD, [("1234", "OOOO")], 1)["text"] == "9 codes still fit the pegs."


@pytest.mark.parametrize(
    ("rules", "row", "draft", "text"),
    [
        (HARD, ("1234", "XO.."), "1235", "2 scoops with it. Your row shares 3."),
        (HARD, ("1234", "XO.."), "1256", "in 1 place. Your row matches it in 2."),
        (HARD, ("1234", "XO.."), "1356", "It could be the code!"),
        (HARD, ("1234", "XO.."), "1", "So far"),
        (HARD, ("1234", "XO.."), "", "Put some scoops"),
        (HARD, ("1234", "XO.."), "1355", "cannot repeat flavours"),
        (EASY, ("1234", "XO.."), "5", "strawberry must be in place 1"),
        (EASY, ("1234", "XO.."), "12", "mango cannot be in place 2"),
        (EASY, ("1234", "XO.."), "1567", "mango must be in the code"),
        (EASY, ("1234", "XO.."), "1325", "vanilla cannot be in the code"),
    ],
)
def test_the_second_step_says_why_a_draft_fails(rules, row, draft, text):
    assert text in ask(rules, [row], 2, draft)["text"]


@given(positions())
def test_a_draft_is_judged_truly(position):
    rules, rows, draft = position
    answer = ask(rules, rows, 2, draft)
    if set(draft) == {"."}:
        assert "fits" not in answer
        return
    grown = {code for code in rules.codes() if re.fullmatch(draft, code)}
    assert answer["fits"] == bool(grown & fitting(rules, rows))
    for number in answer["rows"]:
        by_that_row = fitting(rules, [rows[number - 1]])
        assert not grown & by_that_row
        if answer["text"].startswith("Because"):
            claim = claim_of(answer["text"])
            assert all(map(claim, by_that_row))
            assert not any(map(claim, grown))


@given(positions())
def test_a_deduction_follows_from_its_rows_and_from_no_fewer(position):
    rules, rows, draft = position
    answer = ask(rules, rows, 3, draft)
    if answer["text"].startswith("Nothing is certain"):
        assert answer["remaining"] > 1
        return
    fits = [fitting(rules, [row]) for row in rows]
    for deduction in (answer, *answer["others"]):
        claim, cited = claim_of(str(deduction["text"])), deduction["rows"]
        assert all(map(claim, set.intersection(*(fits[number - 1] for number in cited))))
        for fewer in combinations(fits, len(cited) - 1):
            assert not all(map(claim, set(rules.codes()).intersection(*fewer)))


def test_a_deduction_points_out_what_the_draft_overlooks():
    rows = [("1133", "X..."), ("5566", "XO.."), ("1132", "X...")]
    assert ask(HARD, rows, 3, ".2..")["text"] == (
        "Because of rows 1 and 3, mango cannot be in the code."
    )


def test_the_last_step_gives_the_best_guess():
    rows = [("1123", "XO..")]
    answer = ask(HARD, rows, 4)
    assert (answer["guess"], answer["exact"]) == (advise(HARD, rows).guess, True)


def test_on_the_last_row_the_guess_can_win():
    rows = [("1235", "XXX.")] * 7
    codes = fitting(EASY, rows[:1])
    assert advise(EASY, rows).guess not in codes
    assert ask(EASY, rows, 4)["guess"] in codes


@pytest.mark.parametrize("draft", ["12345", "17", "1x2", 12, ["1"]])
def test_a_malformed_draft_is_refused(draft):
    with pytest.raises(Malformed, match="is not a draft"):
        read_draft(HARD, draft)
