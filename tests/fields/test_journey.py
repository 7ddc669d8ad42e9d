from itertools import islice, pairwise

import pytest

from parlour import fields
from parlour.fields import challenges, plain
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS, STAGES, stage_of
from parlour.fields.stops import stops
from tests.fields.oracle import longest_line, replay
from tools import choose_challenges, choose_journey

# For each stage, the least and most clears in 200 plays that the rules allow.
BANDS = dict(zip(STAGES, [(160, 200), (50, 150), (10, 80), (0, 40), (0, 20), (0, 10)], strict=True))


@pytest.mark.parametrize("level", LEVELS)
def test_a_board_fits_its_level_and_can_be_cleared(level):
    deal, stage = fields.journey(level), stage_of(level)
    assert (deal.board.width, deal.board.height) == (stage.size, stage.size)
    assert set("".join(deal.board.columns)) == set("ABCDEFG"[: stage.colours])
    assert deal.seconds == stage.seconds
    assert longest_line(deal.board) <= 5
    assert replay(deal.board, deal.solution).left == 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_plain_player_clears_a_board_as_often_as_the_rules_say(level):
    board, (least, most) = fields.journey(level).board, BANDS[stage_of(level)]
    assert least <= list(islice(plain.plays(board, Chance(2027 + level)), 200)).count(0) <= most
    rate = choose_journey.clear_rate(board, {})
    assert rate == pytest.approx(stops()[level - 1]["clear_rate"], abs=1e-6)
    # Three standard deviations inside the band, so that other random numbers agree.
    margin = 3 * (200 * rate * (1 - rate)) ** 0.5
    assert least <= max(0, 200 * rate - margin)
    assert min(200, 200 * rate + margin) <= most


def test_the_boards_get_harder_one_by_one():
    rates = [(stop["clear_rate"], stop["casual_rate"]) for stop in stops()]
    assert len(rates) == len({str(stop["board"]) for stop in stops()}) == 40
    for easier, harder in pairwise(rates):
        assert easier >= harder
        assert harder[0] > 0.6 * easier[0]


@pytest.mark.release
@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: str(stage.levels[0]))
def test_the_tool_builds_the_shipped_boards_again(stage):
    stop = stops()[stage.levels[0] - 1]
    assert choose_journey.measure(stage, stop["candidate"]) == stop


def test_a_caller_cannot_spoil_the_journey():
    fields.journey(1).solution[0].clear()
    assert fields.journey(1).solution[0]


@pytest.mark.parametrize("level", LEVELS)
def test_a_challenge_can_be_met_but_never_by_the_plain_player(level):
    board, challenge = fields.journey(level).board, challenges.of_level(level)
    clear = [path.split() for path in challenges.stored()[level - 1]["solution"]]
    assert replay(board, clear).left == 0
    assert challenges.is_met(challenge, board, clear)
    for paths, last in choose_challenges.plain_clears(board):
        assert paths > (challenge["paths"] or 0)
        assert last != challenge["last"]


@pytest.mark.release
def test_the_tool_sets_the_shipped_challenge_again():
    assert choose_challenges.choose(1) == challenges.stored()[0]


def test_a_challenge_is_missed_by_one_path_more_or_another_colour_last():
    board, clear = fields.Board.parse("AAAA\nBBBB"), [["a1", "b1", "c1", "d1"]] * 2
    aims = [(2, None), (1, None), (None, "A"), (None, "B")]
    met = [challenges.is_met({"paths": n, "last": last}, board, clear) for n, last in aims]
    assert met == [True, False, True, False]
