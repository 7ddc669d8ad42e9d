from random import Random
from statistics import mean

import pytest

from parlour.core.rating import Rating, carried_on

STEPS = 16
PLAYERS = 300


def play(skills, start, odds, chance):
    """A simulated player gets three in four right at the step of their skill.

    Each step above it divides their odds by `odds`. Yields the chance of each puzzle that they get.
    """
    rating = Rating(start)
    for skill in skills:
        likely = 1 / (1 + odds ** (rating.step - skill) / 3)
        yield likely
        rating = rating.after(chance.random() < likely, STEPS)


def chances(skills, start, odds):
    chance = Random(1)
    return [list(play(skills, start, odds, chance)) for _ in range(PLAYERS)]


@pytest.mark.parametrize("odds", [1.5, 2, 3])
@pytest.mark.parametrize("start", [0, 8])
@pytest.mark.parametrize("skill", [1, 4, 7, 10, 13])
def test_the_rating_settles_within_twenty_puzzles(skill, start, odds):
    players = chances([skill] * 40, start, odds)
    assert mean(player[20] for player in players) == pytest.approx(0.75, abs=0.06)
    assert mean(0.6 < mean(player[20:]) < 0.9 for player in players) > 0.85


def test_a_settled_rating_follows_a_player_who_learns():
    players = chances([3] * 40 + [7] * 80, 0, 2)
    assert mean(player[40] for player in players) > 0.85
    assert mean(player[-1] for player in players) == pytest.approx(0.75, abs=0.03)


def test_the_rating_stays_on_the_steps():
    assert Rating(0).after(False, STEPS).step == 0
    assert Rating(STEPS - 1).after(True, STEPS).step == STEPS - 1


@pytest.mark.parametrize(
    ("right", "hinted", "rating"),
    [
        (None, False, (4, 0)),
        (True, False, (5, 0)),
        (False, False, (1.75, 1)),
        (True, True, (1.75, 1)),
    ],
)
def test_the_rating_is_carried_on_from_the_newest_summary_that_has_one(right, hinted, rating):
    newest = {"rating": [4, 0], "right": right, "hinted": hinted}
    assert carried_on([{"level": 3}, newest, {"rating": [9, 0]}], STEPS) == rating
    assert carried_on([{"level": 3}], STEPS) is None
