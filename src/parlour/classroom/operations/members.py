"""Making, joining and watching rooms."""

from functools import partial
from typing import TypedDict

from parlour.classroom.classwork.formats import MembersWork
from parlour.classroom.classwork.homework import HomeworkOrder, plan_of
from parlour.classroom.door import find_room, find_taught, link_to
from parlour.classroom.room import Kind
from parlour.classroom.service import Edit, Rooms
from parlour.classroom.views import Membership, RoomView
from parlour.core.allowances import HEAVY_WORK, Allowance
from parlour.core.app import App, Visitor
from parlour.core.game import Json
from parlour.core.operation import Route
from parlour.core.shapes import read

NEW_ROOMS = Allowance("new rooms from an address", 1000, 0.05)


class Invitation(TypedDict):
    link: str


@Route(
    "POST rooms",
    spread="plan",
    status=201,
    location="rooms/{code}",
    spends=NEW_ROOMS,
    seconds=30,
    checks_cookie=True,
)
async def make_room(
    app: App, caller: Visitor, *, kind: Kind, name: str = "", plays: bool = True, plan: Json
) -> RoomView:
    """Whoever makes a room is its host, and watches if `plays` is false. Beside `kind` stand
    `game`, that game's options and `rounds`. Homework has `tasks` instead, each a game's name and
    options, with a `title` and the date by which it is `due`. With a `class` in place of `name`,
    that class's pupils are in the room without joining."""
    rooms, given = app.part(Rooms), dict(plan)
    group = None
    if "class" in given:
        group = await find_taught(app, caller, read(str, given.pop("class"), "class"))
    prepare: Edit | None = None
    if kind == "homework":
        order = read(HomeworkOrder, given)
        planned = await plan_of(app.games, app.subjects, order.tasks)
        prepare = partial(order.prepare, now=rooms.clock())
    else:
        planned = await rooms.plan(kind, read(str, given.pop("game", None), "game"), given)
    if group:
        room = await rooms.create_for(group, planned, prepare)
    else:
        room = await rooms.create(
            await caller.player(), name, planned, plays=plays, prepare=prepare
        )
    return await rooms.show(room, room.numbered(room.host).player)


@Route("GET rooms", repeats=True)
async def my_rooms(app: App, caller: Visitor) -> list[Membership]:
    """The rooms that this player is in, the latest to change first."""
    return await app.part(Rooms).memberships(await caller.known())


@Route("GET rooms/{code}", repeats=True)
async def see_room(app: App, caller: Visitor, *, code: str) -> RoomView:
    """Anybody who has the code may look. `/api/rooms/{code}/live` is the same as a WebSocket."""
    rooms = app.part(Rooms)
    async with rooms.turnstile:
        return await rooms.show(*await find_room(app, caller, code))


@Route("GET rooms/{code}/invitation")
async def see_invitation(app: App, caller: Visitor, *, code: str) -> Invitation:
    """The room's link, which works even from an address that has tried too many wrong codes."""
    room, _ = await find_room(app, caller, code)
    return {"link": link_to(caller, room)}


@Route("POST rooms/{code}/join", checks_cookie=True)
async def join_room(
    app: App, caller: Visitor, *, code: str, name: str, plays: bool | None = None
) -> RoomView:
    """A newcomer plays, unless `plays` is false. Joining again changes nothing, except between
    playing and watching. Whoever joins a race under way gets its code or board at once."""
    rooms = app.part(Rooms)
    async with rooms.turnstile:
        room, _ = await find_room(app, caller, code)
        return await rooms.show(*await rooms.join(room, await caller.player(), name, plays))


@Route("DELETE rooms/{code}/players/{member}")
async def remove_member(app: App, caller: Visitor, *, code: str, member: int) -> RoomView:
    """Anybody may leave. The host may remove anybody else, who then cannot join again."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    return await rooms.show(await rooms.dismiss(room, player, member), player)


@Route("GET rooms/{code}/players/{member}/work", spends=HEAVY_WORK)
async def see_work(app: App, caller: Visitor, *, code: str, member: int) -> MembersWork:
    """A member's games of tasks and races, oldest first. The member too may ask."""
    room, player = await find_room(app, caller, code)
    return MembersWork(games=await app.part(Rooms).teacher.work_of(room, player, member))
