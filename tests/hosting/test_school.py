"""A school of 500 behind one address stays within every allowance."""

import pytest

from parlour.pages.assets import STATIC
from parlour.refusal import TooMany
from parlour.server import limits
from parlour.server.rooms.api.members import NEW_ROOMS
from parlour.server.rooms.live import route as live
from tests.support.servers import Clock

PUPILS, CLASSES = 500, 20
LESSON = 45 * 60
FILES = sum(path.is_file() for path in STATIC.rglob("*"))

# What the school asks for in the first half minute of a lesson, and then in each minute.
DEMANDS = {
    # Every file of the site, with nothing cached; then a move a second.
    limits.REQUESTS: (PUPILS * FILES, PUPILS * 60),
    # Shared computers forget their cookies, so each lesson brings new players.
    limits.NEW_PLAYERS: (PUPILS, 10),
    limits.NEW_GAMES: (PUPILS, PUPILS * 2),
    limits.HEAVY_WORK: (PUPILS, PUPILS * 4),
    limits.WRONG_CODES: (PUPILS // 3, 5),
    NEW_ROOMS: (CLASSES + PUPILS // 2, 1),
}


@pytest.mark.parametrize("allowance", DEMANDS, ids=lambda allowance: allowance.name)
def test_a_school_is_never_refused(allowance):
    clock = Clock()
    clock.stop_at(1)
    buckets = limits.Limits(clock)
    at_first, a_minute = DEMANDS[allowance]

    def ask(times, seconds):
        for _ in range(times):
            clock.advance(seconds / times)
            buckets.spend(allowance, "school")

    # A rate below the allowance's own can be kept up for ever, so one minute of it tells all.
    assert a_minute / 60 < allowance.a_second
    for _ in range(3):
        ask(at_first, 30)
        ask(a_minute, 60)
        clock.advance(LESSON * (1 - a_minute / 60 / allowance.a_second))
    with pytest.raises(TooMany):
        ask(allowance.at_once + 1, 0)
    buckets.spend(allowance, "another school")


def test_every_pupil_may_follow_a_room_in_two_tabs():
    assert 2 * (PUPILS + CLASSES) <= live.MAX_SOCKETS_OF_ADDRESS
