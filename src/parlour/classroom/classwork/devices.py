"""Personal codes, which take a member of homework from one device to another.

Only the membership moves, with its games. So a teacher who knows a code learns nothing else of the
pupil, and a school's shared computer keeps nobody's work.
"""

from parlour.classroom import people
from parlour.classroom.classwork.homework import check_homework
from parlour.classroom.room import Room
from parlour.core.play.codes import read_code
from parlour.core.text import t
from parlour.refusal import Conflict, Forbidden, Missing


def resume(room: Room, player: str, typed: str) -> Room:
    """Whoever was on this device before can come back by their own code."""
    code = read_code(typed)
    member = next((m for m in room.members if m.personal_code == code), None)
    if member is None:
        raise Missing(t("Nobody here has that personal code. Your teacher can look yours up."))
    if member.role == "removed":
        raise Forbidden(t("The host has removed you from this room."))
    if member.player != player:
        room = sign_out(room, player).with_members([member._replace(player=player)])
    return room if member.is_in else people.come_back(room, room.members[member.number - 1], None)


def sign_out(room: Room, player: str | None) -> Room:
    check_homework(room)
    member = room.member_of(player)
    if member is None:
        return room
    if member.role == "removed":
        raise Forbidden(t("The host has removed you from this room."))
    if member.number == room.host:
        raise Conflict(t("This browser is the host’s. Please use another one."))
    return room.with_members([member._replace(player=None)])
