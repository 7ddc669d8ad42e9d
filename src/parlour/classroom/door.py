"""The way into a room: by its code, or by its link."""

from secrets import compare_digest

from parlour.classroom.room import Room, no_such_room
from parlour.classroom.service import Rooms
from parlour.core.allowances import WRONG_CODES
from parlour.core.app import App, Visitor
from parlour.refusal import Missing

KEY_COOKIE = "room-key"


async def find_room(app: App, caller: Visitor, code: str) -> tuple[Room, str | None]:
    """The room, and who the caller is in it.

    Wrong codes shut out neither members nor holders of the link.
    """
    rooms, player = app.part(Rooms), await caller.known()
    try:
        room = await rooms.look(code)
        player = await rooms.passes.who_in(room, player)
    except Missing:
        room = None
    if room is None or not (room.member_of(player) or has_key(caller, room)):
        with caller.guessing(WRONG_CODES):
            if room is None:
                raise no_such_room()
    return room, player


def link_to(caller: Visitor, room: Room) -> str:
    return f"{caller.shared_url}/rooms/{room.code}?key={room.key}"


def has_key(caller: Visitor, room: Room) -> bool:
    key = caller.in_address("key") or caller.remembered(KEY_COOKIE)
    return compare_digest(key.encode(errors="replace"), room.key.encode())
