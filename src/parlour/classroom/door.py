"""The way into a room or a class: by its code, or by its link."""

from collections.abc import Callable
from contextlib import suppress
from secrets import compare_digest

from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classes.service import Classes
from parlour.classroom.classwork.teacher import Hosted
from parlour.classroom.room import Room, no_such_room
from parlour.classroom.service import Rooms
from parlour.core.allowances import WRONG_CODES
from parlour.core.app import App, Visitor
from parlour.core.text import t
from parlour.refusal import Forbidden, Missing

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


async def find_hosted(app: App, caller: Visitor, code: str) -> Hosted:
    room, player = await find_room(app, caller, code)
    room.check_host(player)
    return app.part(Rooms).hosted(room)


async def find_class(
    app: App, caller: Visitor, code: str, is_invited: Callable[[SchoolClass], bool] | None = None
) -> SchoolClass:
    """Wrong codes shut out neither its own people, nor holders of its link or of a card's."""
    classes, player = app.part(Classes), await caller.known()
    with suppress(Missing):
        group = await classes.look(code)
        is_known = group.pupil_of(player) or await classes.teaches(group, player)
        if is_known or has_key(caller, group) or (is_invited and is_invited(group)):
            return group
    with caller.guessing(WRONG_CODES):
        return await classes.look(code)


async def find_taught(app: App, caller: Visitor, code: str) -> SchoolClass:
    group = await find_class(app, caller, code)
    if not await app.part(Classes).teaches(group, await caller.known()):
        raise Forbidden(t("Only a teacher of this class can do this."))
    return await app.part(Classes).used(group)


def class_link(caller: Visitor, group: SchoolClass) -> str:
    return f"{caller.shared_url}/classes/{group.code}?key={group.key}"


def link_to(caller: Visitor, room: Room) -> str:
    return f"{caller.shared_url}/rooms/{room.code}?key={room.key}"


def has_key(caller: Visitor, place: Room | SchoolClass) -> bool:
    key = caller.in_address("key") or caller.remembered(KEY_COOKIE)
    return compare_digest(key.encode(errors="replace"), place.key.encode())
