from decimal import Decimal
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.icecream import Row, Rules
from parlour.icecream.coach import advise, review_game
from parlour.icecream.coach.advice import guess_to_play
from parlour.refusal import Refusal

JUNIOR, EASY = Rules.for_level("junior"), Rules.for_level("easy")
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


@pytest.mark.parametrize("rules", [EASY, HARD])
@pytest.mark.parametrize("guess", ["5355", "2662", "4614"])
def test_a_first_guess_costs_what_best_play_after_it_takes(rules, guess):
    replies = {rules.pegs(code, guess) for code in rules.codes()}
    total = len(rules.codes()) + sum(advise(rules, [(guess, pegs)]).total for pegs in replies)
    review = review_game(rules, "1234", [guess])
    assert review.par + review.cost == pytest.approx(total / len(rules.codes()))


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


def test_the_hint_for_the_last_row_is_the_reviews_best_guess():
    misses = ["4321", "2143", "1324", "2134", "1243", "1432", "1234"]
    hinted, _ = guess_to_play(EASY, [Row(guess, EASY.pegs("1235", guess)) for guess in misses])
    last = review_game(EASY, "1235", [*misses, hinted]).guesses[-1]
    assert (hinted, last.best, last.cost) == ("1235", "1235", 0)
    # It tells the four codes apart, but there is no row left to use that.
    test = review_game(EASY, "1235", [*misses, "5678"]).guesses[-1]
    assert (test.best, test.cost) == ("1235", 1 / 4)


@given(st.sampled_from([JUNIOR, EASY, MEDIUM, HARD]), st.randoms(use_true_random=True))
def test_no_review_faults_a_hint(rules, chance):
    code, wasted = chance.choice(rules.codes()), chance.randrange(rules.rows - 4, rules.rows)
    guess = chance.choice([guess for guess in rules.guesses() if guess != code])
    rows = [Row(guess, rules.pegs(code, guess))] * wasted
    while len(rows) < rules.rows and guess != code:
        guess, _ = guess_to_play(rules, rows)
        rows.append(Row(guess, rules.pegs(code, guess)))
    review = review_game(rules, code, [row.guess for row in rows])
    assert {row.cost for row in review.guesses[wasted:]} == {0}
    assert review.par + review.cost - review.luck == pytest.approx(len(rows) + (guess != code))


def test_a_game_that_ran_past_the_board_is_judged_as_on_an_endless_one():
    guesses = ["1234"] * 7 + ["5678", "1236", "1235"]
    assert review_game(EASY, "1235", guesses).guesses[7].cost == 0


@given(st.sampled_from(HARD.codes()), st.lists(st.sampled_from(HARD.guesses()), max_size=5))
def test_the_figures_add_up_as_shown(code, misses):
    guesses = [guess for guess in misses if guess != code] + [code]
    review = review_game(HARD, code, guesses)
    shown = review.shown

    def printed(*figures):
        return sum(Decimal(f"{figure:.2f}") for figure in figures)

    assert printed(shown.par, shown.cost, -shown.luck) == len(guesses)
    assert printed(*shown.costs) == printed(shown.cost)
    assert printed(*shown.lucks) == printed(shown.luck)
    assert shown.par == 4.29
    assert shown.costs == pytest.approx([row.cost for row in review.guesses], abs=0.01)
    assert shown.lucks == pytest.approx([row.luck for row in review.guesses], abs=0.01)
