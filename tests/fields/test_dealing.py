import hashlib
from collections import Counter
from itertools import islice
from statistics import mean

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from parlour import fields
from parlour.fields import plain
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS, SEEDS, STAGES, stage_of
from parlour.refusal import Refusal
from tests.fields.oracle import longest_line, replay


@given(st.sampled_from(LEVELS), st.integers(0, SEEDS[-1]))
@example(1, 0)
@example(40, SEEDS[-1])
def test_a_board_is_full_and_fair_and_its_solution_clears_it(level, seed):
    deal, stage = fields.deal(level=level, seed=seed), stage_of(level)
    assert (deal.board.width, deal.board.height) == (stage.size, stage.size)
    assert deal.seconds == stage.seconds
    shares = Counter("".join(deal.board.columns))
    assert set(shares) == set("ABCDEFG"[: stage.colours])
    assert all(0.75 <= n * stage.colours / stage.size**2 <= 1.25 for n in shares.values())
    assert longest_line(deal.board) <= 5
    assert replay(deal.board, deal.solution).left == 0


def test_a_seed_keeps_its_board_for_good():
    """Links and daily puzzles rest on this. If it fails, mend the dealer and not the test."""
    deal = fields.deal(level=1, seed=7)
    assert (deal.name, deal.board.lines()[0]) == ("Ancient Cinnamon Hill", "CBAAABBC")
    deals = [fields.deal(level=level, seed=level**9) for level in LEVELS]
    text = "".join(f"{d.title.key}{d.board}{d.solution}" for d in deals)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3bafa146e19ee024"


def test_levels_and_seeds_all_differ():
    deals = [fields.deal(level=level, seed=seed) for level in range(33, 41) for seed in range(5)]
    assert len({deal.board for deal in deals}) == len(deals)


def test_surprise_boards_start_forgiving_and_get_harder():
    def clear_rate(level):
        boards = [fields.deal(level=level, seed=seed).board for seed in range(10)]
        return mean(not left for b in boards for left in islice(plain.plays(b, Chance(0)), 10))

    first, second, third = (clear_rate(stage.levels[0]) for stage in STAGES[:3])
    assert first >= 0.8 > second >= 0.25 > third


@pytest.mark.parametrize("level", [0, 41, -1, "1", 1.0, True, None])
def test_a_bad_level_is_refused(level):
    with pytest.raises(Refusal, match="no level"):
        fields.deal(level=level, seed=1)
    with pytest.raises(Refusal, match="no level"):
        fields.journey(level)


@pytest.mark.parametrize("seed", [-1, 2**53, "7", 7.0, True, None])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(Refusal, match="no seed"):
        fields.deal(level=1, seed=seed)


@given(st.sampled_from(LEVELS), st.integers(0, SEEDS[-1]), st.integers(2, 16), st.integers(1, 7))
@example(9, 7, 6, 3)
@example(1, 0, 2, 1)
@example(1, 0, 5, 6)
@example(40, 0, 16, 2)
def test_a_board_of_any_size_is_full_and_its_solution_clears_it(level, seed, size, colours):
    colours = min(colours, size**2 // 4)
    deal = fields.deal(level=level, seed=seed, size=size, colours=colours)
    assert (deal.board.width, deal.board.height) == (size, size)
    assert set("".join(deal.board.columns)) == set("ABCDEFG"[:colours])
    assert replay(deal.board, deal.solution).left == 0


def test_a_size_keeps_its_board_and_takes_the_rest_from_the_level():
    assert fields.deal(level=9, seed=7, size=9, colours=5) == fields.deal(level=9, seed=7)
    small = fields.deal(level=9, seed=7, size=6, colours=3)
    assert (small.board.lines()[0], small.seconds) == ("CCCAAC", 80)
    assert set(str(fields.deal(level=40, seed=7, size=4).board)) == set("ABCD\n")


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        *(({"size": size}, "no size") for size in (0, 1, 17, "6", True)),
        *(({"colours": colours}, "1 to 7") for colours in (0, 8, "3", True)),
        ({"size": 4, "colours": 5}, "1 to 4"),
    ],
)
def test_an_impossible_size_is_refused(wish, cause):
    with pytest.raises(Refusal, match=cause):
        fields.deal(level=1, seed=1, **wish)
