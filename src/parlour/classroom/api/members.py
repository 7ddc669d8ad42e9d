"""Making, joining and watching rooms."""

from functools import partial

from fastapi import APIRouter, Request, Response

from parlour.classroom.api.door import Cookies, check_cookies, find_room, link_to
from parlour.classroom.api.models import Joining, NewRoom, RoomAnswer
from parlour.classroom.classwork.homework import HomeworkOrder
from parlour.classroom.room import Room
from parlour.classroom.service import Edit
from parlour.core.shapes import read
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.limits import Allowance

NEW_ROOMS = Allowance("new rooms from an address", 1000, 0.05)

router = APIRouter(prefix="/api/rooms", tags=["Rooms"])


async def shown(request: Request, room: Room, player: str | None, status: int = 200) -> Response:
    return answer(request, await visitor.services(request).rooms.show(room, player), status)


@router.post("", status_code=201, response_model=RoomAnswer)
async def make_room(request: Request, new: NewRoom, cookies: Cookies = None) -> Response:
    """Whoever makes a room is its host. Sets the player's cookie, if there is none yet."""
    if redirect := await check_cookies(request, cookies):
        return redirect
    visitor.spend(request, NEW_ROOMS)
    rooms, given = visitor.services(request).rooms, dict(new.rest())
    prepare: Edit | None = None
    if new.kind == "homework":
        order = read(HomeworkOrder, given)
        plan = await rooms.homework.plan(order.tasks)
        prepare = partial(order.prepare, now=rooms.clock())
    else:
        plan = await rooms.plan(new.kind, read(str, given.pop("game", None), "game"), given)
    player = await visitor.player(request)
    room = await rooms.create(player, new.name, plan, plays=new.plays, prepare=prepare)
    response = await shown(request, room, player, 201)
    response.headers["Location"] = f"/api/rooms/{room.code}"
    return response


@router.get("")
async def list_my_rooms(request: Request) -> Response:
    """The rooms that this player is in, the latest to change first."""
    listed = await visitor.services(request).rooms.memberships(await visitor.known_player(request))
    return answer(request, listed)


@router.get("/{code}/invitation")
async def see_invitation(request: Request, code: str) -> Response:
    """The room's link, which works even from an address that has tried too many wrong codes."""
    room, _ = await find_room(request, code)
    return answer(request, {"link": link_to(request, room)})


@router.get("/{code}", response_model=RoomAnswer)
async def see_room(request: Request, code: str) -> Response:
    """Anybody who has the code may look. `/api/rooms/{code}/live` is the same as a WebSocket."""
    return await shown(request, *await find_room(request, code))


@router.post("/{code}/join", response_model=RoomAnswer)
async def join_room(
    request: Request, code: str, joining: Joining, cookies: Cookies = None
) -> Response:
    """Joining again changes nothing, except between playing and watching. Whoever joins a race
    under way gets its code or board at once."""
    room, _ = await find_room(request, code)
    if redirect := await check_cookies(request, cookies):
        return redirect
    player, rooms = await visitor.player(request), visitor.services(request).rooms
    room = await rooms.join(room.code, player, joining.name, joining.plays)
    return await shown(request, room, player)


@router.delete("/{code}/players/{number}", response_model=RoomAnswer)
async def leave_or_remove(request: Request, code: str, number: int) -> Response:
    """Anybody may leave. The host may remove anybody else, who then cannot join again."""
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.dismiss(room, player, number)
    return await shown(request, room, player)
