"""What a projector shows beside the room."""

from typing import TypedDict

from parlour.classroom.door import find_room
from parlour.core.app import App, Visitor
from parlour.core.operation import Route


class RoundClock(TypedDict):
    # Since the round began.
    seconds: float
    # None if nobody who is still playing has a clock.
    seconds_left: float | None


@Route("GET rooms/{code}/clock", repeats=True, public=False)
async def round_clock(app: App, caller: Visitor, *, code: str) -> RoundClock | None:
    """Null between rounds. Each racer has a clock of their own, and this is the next to run out."""
    (room, _), now = await find_room(app, caller, code), app.games.clock()
    if room.status != "playing" or not room.attempts:
        return None
    began = min(member.attempt.started_at for member in room.members if member.attempt)
    running = [each.deadline for each in room.attempts if each.deadline and not each.is_over(now)]
    seconds_left = max(min(running) - now, 0) if running else None
    return RoundClock(seconds=now - began, seconds_left=seconds_left)
