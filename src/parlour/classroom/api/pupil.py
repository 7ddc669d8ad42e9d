"""Doing homework."""

from fastapi import APIRouter, Request, Response

from parlour.classroom.api.door import Cookies, check_cookies, find_room
from parlour.classroom.api.members import shown
from parlour.classroom.api.models import PersonalCode, RoomAnswer, TaskChoice
from parlour.classroom.classwork import devices
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.limits import NEW_GAMES, Allowance

WRONG_PERSONAL_CODES = Allowance("wrong personal codes from an address", 250, 0.2)

router = APIRouter(prefix="/api/rooms/{code}", tags=["Homework"])


@router.post("/next", response_model=RoomAnswer)
async def next_task(request: Request, code: str, choice: TaskChoice | None = None) -> Response:
    """The room, whose `game_id` is this pupil's unfinished or next task, or null after the last."""
    visitor.spend(request, NEW_GAMES)
    room, player = await find_room(request, code)
    rooms, choice = visitor.services(request).rooms, choice or TaskChoice(task=None, again=False)
    game_id = await rooms.homework.next_game(room, player, choice.task, again=choice.again)
    return answer(request, {**await rooms.show(room, player), "game_id": game_id})


@router.post("/resume", response_model=RoomAnswer)
async def resume(
    request: Request, code: str, given: PersonalCode, cookies: Cookies = None
) -> Response:
    """Brings the member who has that personal code to this device, with their work."""
    room, _ = await find_room(request, code)
    if redirect := await check_cookies(request, cookies):
        return redirect
    player, rooms = await visitor.player(request), visitor.services(request).rooms
    with visitor.guessing(request, WRONG_PERSONAL_CODES):
        room = await rooms.edit(
            room.code, lambda room: devices.resume(room, player, given.personal_code)
        )
    return await shown(request, room, player)


@router.post("/sign-out", response_model=RoomAnswer)
async def sign_out(request: Request, code: str) -> Response:
    """Takes this pupil's work off a shared device. Their personal code brings it back."""
    room, player = await find_room(request, code)
    rooms = visitor.services(request).rooms
    return await shown(
        request, await rooms.edit(room.code, lambda room: devices.sign_out(room, player)), player
    )
