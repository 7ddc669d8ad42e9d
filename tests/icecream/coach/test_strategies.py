"""Whole strategies, each replayed against every code."""

from dataclasses import replace
from math import inf, nan

import pytest

from parlour.icecream import Rules
from parlour.icecream.coach import optimal_total, strategy
from parlour.icecream.coach.crew import Crew
from parlour.icecream.coach.engine import UNLIMITED, Task
from parlour.icecream.coach.peg_grid import grid_for
from parlour.refusal import Illegal, Malformed, TooLarge
from tests.support.claims import total_by_replay

CLASSIC, MASTER, BULLS = map(Rules.for_level, ("classic", "master", "bulls"))
# A proof ends the search long before this.
AMPLE = 600


def replayed(rules, most=None, seconds=AMPLE, **more):
    found = strategy(rules, most, seconds, **more)
    assert total_by_replay(rules, found.tree) == (found.total, found.worst)
    assert found.worst <= (most or rules.rows)
    return found


@pytest.mark.parametrize(("most", "total", "worst"), [(None, 5625, 6), (5, 5626, 5)])
def test_classic_is_proven(most, total, worst):
    heard = []
    found = replayed(CLASSIC, most, on_better=heard.append)
    assert (found.total, found.worst, found.exact) == (total, worst, True)
    assert heard == sorted(set(heard), reverse=True)
    assert heard[0] > heard[-1] == total


@pytest.mark.parametrize("positional", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, 1, "none", False, 4),
        Rules(1, 10, "any", False, 10),
        Rules(2, 10, "any", False, 10),
        Rules(3, 5, "pair", False, 10),
        Rules(3, 6, "none", False, 10, guess_repeats=False),
        Rules(4, 4, "none", False, 10, guess_repeats=False),
        Rules(6, 2, "any", False, 10),
    ],
)
def test_with_ever_fewer_tries_it_agrees_with_one_whole_search(rules, positional):
    rules, most = replace(rules, positional=positional), rules.rows
    while most:
        try:
            total = optimal_total(replace(rules, rows=most))
        except Illegal:
            with pytest.raises(Illegal, match="It cannot be done"):
                strategy(rules, most, AMPLE)
            break
        found = replayed(rules, most)
        assert (found.total, found.exact) == (total, True)
        most = found.worst - 1


@pytest.mark.parametrize(
    ("rules", "under"),
    [
        (MASTER, 180_500),
        (BULLS, 26_500),
        (Rules(6, 4, "any", True, 10), 12_500),
        (Rules(5, 7, "none", False, 10, guess_repeats=False), 14_000),
    ],
)
def test_with_no_time_there_is_a_rough_strategy_that_claims_no_proof(rules, under):
    found = replayed(rules, seconds=0)
    assert found.total < under
    assert not found.exact


def test_what_is_not_found_in_time_is_not_called_impossible():
    with pytest.raises(Illegal, match="found in the time given"):
        strategy(BULLS, most=6, seconds=0)


def test_a_long_search_is_stopped():
    grid = grid_for(Rules(6, 4, "any", False, 10))

    def work(engine, endless):
        return endless and engine.search(Task(grid, grid.every_code), UNLIMITED)

    results = Crew().do(work, [False, True, True, True])
    assert next(results) == (False, False)
    results.close()


@pytest.mark.parametrize(
    ("most", "seconds"), [(0, 1), (4.5, 1), ("5", 1), (5, -1), (5, nan), (5, inf), (5, "1")]
)
def test_bad_limits_are_refused(most, seconds):
    with pytest.raises(Malformed):
        strategy(CLASSIC, most, seconds)


def test_a_million_codes_are_refused():
    with pytest.raises(TooLarge, match="at most"):
        strategy(Rules(6, 10, "any", False, 12))
