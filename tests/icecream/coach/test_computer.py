from random import Random
from statistics import fmean

import pytest

from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach.computer import STRENGTHS, choose_guess


def guesses_against(rules, code, strength, chance):
    rows = []
    while len(rows) < rules.rows and not (rows and rows[-1].guess == code):
        guess = choose_guess(rules, rows, strength, chance)
        rows.append(Row(guess, rules.pegs(code, guess)))
    return [row.guess for row in rows]


@pytest.mark.parametrize("level", LEVELS)
def test_the_strengths_are_well_apart_and_none_repeats_a_guess(level):
    rules, chance = Rules.for_level(level), Random(1)
    means = []
    for strength in STRENGTHS:
        codes = chance.choices(rules.codes(), k=150)
        games = [guesses_against(rules, code, strength, chance) for code in codes]
        assert all(len(set(game)) == len(game) for game in games)
        means.append(fmean(map(len, games)))
    easy, medium, perfect = means
    assert easy > max(6, medium + 1.5)
    assert medium > perfect + 0.4


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.parametrize("rules", [Rules.for_level("bulls"), Rules(6, 10, "any", False, 12)])
def test_every_strength_makes_legal_guesses_at_large_rules(rules, strength):
    chance = Random(1)
    game = guesses_against(rules, code := rules.random_code(chance), strength, chance)
    assert len(set(map(rules.check_guess, game))) == len(game)
    assert strength != "perfect" or game[-1] == code


def test_the_perfect_player_achieves_the_best_total_in_any_disguise():
    rules = Rules.for_level("medium", doubles=True)

    class SameDisguise(Random):
        def sample(self, digits, count):
            return list("361524")

    games = [guesses_against(rules, code, "perfect", SameDisguise()) for code in rules.codes()]
    assert sum(map(len, games)) == 828


def test_the_perfect_player_varies_its_opening():
    rules = Rules.for_level("hard")
    assert len({choose_guess(rules, [], "perfect", Random(seed)) for seed in range(10)}) > 5
