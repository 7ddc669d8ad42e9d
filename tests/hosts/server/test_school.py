"""A school behind one address stays within every allowance."""

from contextlib import ExitStack

import pytest

from tests.support.rooms import Guest
from tests.support.servers import refusal

pytestmark = [pytest.mark.long, pytest.mark.release]
CLASSES, PUPILS = 20, 24


def test_a_school_of_500_arrives_at_one_moment_and_plays(server):
    # No allowance recovers while the clock stands still.
    server.clock.stop_at(server.clock())
    with ExitStack() as stack:
        dealt = set()
        for _ in range(CLASSES):
            teacher = Guest.host(server.player(), "race")
            teacher.start()
            guests = [teacher]
            for number in range(PUPILS):
                device = server.player()
                if number % 3 == 0:
                    refusal(device.get("/api/rooms/CCCCCC"), 404)
                guests.append(teacher.invite(device, f"Pupil {number}"))
            for guest, ear in [(guest, stack.enter_context(guest.listen())) for guest in guests]:
                view = guest.device.move({"id": ear.read()["game_id"], "turn": 0}, guess="1111")
                dealt.add(view["id"])
        assert len(dealt) == 500
