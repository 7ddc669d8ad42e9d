"""Homework as its link carries it to the pupils."""

import json
import zlib
from collections.abc import Mapping
from typing import Annotated, TypedDict

from parlour.classroom.by_link import codes
from parlour.classroom.classes.roster import TEACHER
from parlour.classroom.classwork.homework import MAX_TASKS, set_title
from parlour.classroom.people import MAX_RACERS
from parlour.classroom.room import Member, Room, RoomPlan, tasks_in
from parlour.core.game import AnyGame, Json
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.format import Kind, Link, read_link, untrusted, write_link
from parlour.core.links.tokens import later
from parlour.core.play.games import DAY
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.refusal import Illegal

# In whole seconds, and not past the years that a date can have.
MOMENTS = range(2**36)
MAX_UNPACKED = 20_000


class SetHomework(TypedDict):
    title: str
    tasks: list[Json]
    due_at: Annotated[int, MOMENTS]
    due_offset: Annotated[int, range(1 - DAY, DAY)]
    made_at: Annotated[int, MOMENTS]
    # Of two links to it, a pupil keeps the later.
    changed_at: Annotated[int, MOMENTS]


def homework_of(room: Room, made_at: float) -> SetHomework:
    return SetHomework(
        title=room.title,
        tasks=room.plan.options["tasks"],
        due_at=int(room.due_at or 0),
        due_offset=room.due_offset,
        made_at=int(made_at),
        changed_at=int(room.changed_at),
    )


def room_of(code: str, class_name: str, homework: SetHomework) -> Room:
    """With no pupils in it yet."""
    tasks = homework["tasks"]
    return Room(
        code,
        RoomPlan("homework", "", {"tasks": tasks}, len(tasks), MAX_RACERS, False, None),
        TEACHER,
        (Member(TEACHER, None, class_name, "watches"),),
        status="playing",
        key="",
        title=homework["title"],
        due_at=homework["due_at"],
        due_offset=homework["due_offset"],
        class_code=codes.class_of(code),
        changed_at=homework["changed_at"],
    )


def checked(registry: Mapping[str, AnyGame], given: object) -> SetHomework:
    homework = read(SetHomework, given)
    if not 1 <= len(homework["tasks"]) <= MAX_TASKS:
        raise ValueError
    for name, options in tasks_in(homework):
        if read(str, name) not in registry:
            raise later()
        read(registry[name].options, options)
    return {**homework, "title": set_title(room_of("", "", homework), homework["title"]).title}


def write_homework(code: str, class_name: str, homework: SetHomework) -> str:
    """Its link's token."""
    bits = Packer()
    bits.fixed(int(code, 16), 4 * codes.HOMEWORK)
    bits.text(homework["title"])
    bits.number(homework["due_at"])
    bits.number(homework["due_offset"] + DAY)
    bits.number(homework["changed_at"])
    tasks = json.dumps(homework["tasks"], separators=(",", ":")).encode()
    bits.data(zlib.compress(tasks, 9, -zlib.MAX_WBITS))
    return write_link(Link(Kind.HOMEWORK, class_name, bits.packed(), []))


def read_homework(registry: Mapping[str, AnyGame], token: str) -> Room:
    link = read_link(registry, token)
    if link.kind != Kind.HOMEWORK:
        raise Illegal(t("This link is not one of homework."))
    with untrusted():
        bits = Unpacker(link.note)
        code = f"{bits.fixed(4 * codes.HOMEWORK):0{codes.HOMEWORK}x}"
        given = {"title": bits.text(), "due_at": bits.number(), "due_offset": bits.number() - DAY}
        given |= dict.fromkeys(("changed_at", "made_at"), bits.number())
        tasks = zlib.decompressobj(-zlib.MAX_WBITS).decompress(bits.data(), MAX_UNPACKED)
        bits.finish()
        return room_of(code, link.name, checked(registry, given | {"tasks": json.loads(tasks)}))
