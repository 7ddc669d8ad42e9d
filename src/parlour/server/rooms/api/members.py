"""Making, joining and watching rooms."""

from fastapi import APIRouter, Request, Response
from starlette.requests import HTTPConnection

from parlour.refusal import Missing
from parlour.server import visitor
from parlour.server.answers import answer
from parlour.server.limits import WRONG_CODES, Allowance
from parlour.server.rooms.api.models import Joining, NewRoom, RoomView
from parlour.server.rooms.room import Room, no_such_room

NEW_ROOMS = Allowance("new rooms from an address", 1000, 0.05)

router = APIRouter(prefix="/api/rooms", tags=["Rooms"])


async def find_room(request: HTTPConnection, code: str) -> tuple[Room, str | None]:
    """The room and who is asking. A classmate who guesses codes cannot shut its members out."""
    player = await visitor.known_player(request)
    try:
        room = await visitor.services(request).rooms.look(code)
    except Missing:
        room = None
    if room is None or room.member_of(player) is None:
        with visitor.guessing(request, WRONG_CODES):
            if room is None:
                raise no_such_room()
    return room, player


async def shown(request: Request, room: Room, player: str | None, status: int = 200) -> Response:
    return answer(request, await visitor.services(request).rooms.show(room, player), status)


@router.post("", status_code=201, response_model=RoomView)
async def make_room(request: Request, new: NewRoom) -> Response:
    """Whoever makes a room is its host. Sets the player's cookie, if there is none yet."""
    visitor.spend(request, NEW_ROOMS)
    rooms = visitor.services(request).rooms
    plan = await rooms.plan(new.kind, new.game, new.rest())
    player = await visitor.player(request)
    room = await rooms.create(player, new.name, plan, plays=new.plays)
    response = await shown(request, room, player, 201)
    response.headers["Location"] = f"/api/rooms/{room.code}"
    return response


@router.get("/{code}", response_model=RoomView)
async def see_room(request: Request, code: str) -> Response:
    """Anybody who has the code may look. `/api/rooms/{code}/live` is the same as a WebSocket."""
    return await shown(request, *await find_room(request, code))


@router.post("/{code}/join", response_model=RoomView)
async def join_room(request: Request, code: str, joining: Joining) -> Response:
    """Joining again changes nothing, except between playing and watching. Whoever joins a race
    under way gets its code or board at once."""
    room, _ = await find_room(request, code)
    player, rooms = await visitor.player(request), visitor.services(request).rooms
    room = await rooms.join(room.code, player, joining.name, joining.plays)
    return await shown(request, room, player)


@router.delete("/{code}/players/{number}", response_model=RoomView)
async def leave_or_remove(request: Request, code: str, number: int) -> Response:
    """Anybody may leave. The host may remove anybody else, who then cannot join again."""
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.dismiss(room, player, number)
    return await shown(request, room, player)
