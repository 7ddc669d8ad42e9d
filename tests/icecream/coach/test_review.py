from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.icecream import Rules
from parlour.icecream.coach import advise, review_game
from parlour.refusal import Refusal

MEDIUM, HARD = Rules.for_level("medium"), Rules.for_level("hard", doubles=True)


@given(st.sampled_from(HARD.codes()), st.lists(st.sampled_from(HARD.guesses()), max_size=5))
def test_tries_are_par_plus_cost_less_luck(code, misses):
    guesses = [guess for guess in misses if guess != code] + [code]
    review = review_game(HARD, code, guesses)
    assert review.cracked
    assert review.par == 4634 / 1080
    assert review.par + review.cost - review.luck == pytest.approx(len(guesses))
    assert [row.before for row in review.guesses] == [1080] + [r.after for r in review.guesses[:-1]]


def test_best_play_costs_nothing_and_luck_evens_out():
    reviews = []
    for code in MEDIUM.codes():
        rows = []
        while not rows or rows[-1][0] != code:
            guess = advise(MEDIUM, rows).guess
            rows.append((guess, MEDIUM.pegs(code, guess)))
        reviews.append(review_game(MEDIUM, code, [guess for guess, _ in rows]))
    assert {review.cost for review in reviews} == {0}
    assert fmean(review.luck for review in reviews) == pytest.approx(0)


def test_an_equally_good_guess_is_its_own_best():
    assert review_game(MEDIUM, "123", ["654"]).guesses[0].best == "654"


def test_a_repeated_guess_costs_one_whole_try():
    review = review_game(HARD, "1233", ["4456", "4456"])
    again = review.guesses[1]
    assert (again.cost, again.before, again.could_win) == (1, again.after, False)
    assert again.luck == pytest.approx(0)
    assert again.best == advise(HARD, [("4456", "....")]).guess
    assert not review.cracked


def test_a_first_guess_that_wins_is_luck_not_skill():
    review = review_game(HARD, "1234", ["1234"])
    assert review.cost > 0
    assert review.luck > 3


@pytest.mark.parametrize(
    ("code", "guesses", "reason"),
    [
        ("1122", ["1234"], "only one pair"),
        ("1234", ["1111", "12"], "Row 2: A row needs"),
        ("1234", ["1234", "1111"], "Row 2: The code was already cracked"),
    ],
)
def test_an_impossible_game_is_refused(code, guesses, reason):
    with pytest.raises(Refusal, match=reason):
        review_game(HARD, code, guesses)
