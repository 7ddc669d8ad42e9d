"""The host's tools. Each answers 403 to anybody else."""

from collections.abc import Callable
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from parlour.classroom import people
from parlour.classroom.api.door import find_room
from parlour.classroom.api.members import shown
from parlour.classroom.api.models import (
    MemberEdit,
    NewComputer,
    NewPlan,
    RoomAnswer,
    RoomEdit,
    RoundReached,
    Skip,
    Taker,
)
from parlour.classroom.classwork import homework
from parlour.classroom.room import Room
from parlour.hosts.server import visitor
from parlour.hosts.server.limits import NEW_GAMES

router = APIRouter(prefix="/api/rooms/{code}", tags=["The host of a room"])


async def _direct(request: Request, code: str, edit: Callable[[Room], Room]) -> Response:
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.direct(room.code, player, edit)
    return await shown(request, room, player)


@router.post("/start", response_model=RoomAnswer)
async def start_round(request: Request, code: str, after: RoundReached | None = None) -> Response:
    """Starts the first round, the next one, or after the last a rematch. 409 during a round."""
    visitor.spend(request, NEW_GAMES)
    room, player = await find_room(request, code)
    stage = (after.series, after.round) if after and after.round is not None else None
    room = await visitor.services(request).rooms.start(room, player, stage)
    return await shown(request, room, player)


@router.post("/end", response_model=RoomAnswer)
async def end_round(request: Request, code: str) -> Response:
    """Ends the round, the match or the homework now. Points earned so far count."""
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.end_round(room, player)
    return await shown(request, room, player)


@router.post("/skip", response_model=RoomAnswer)
async def skip_turn(request: Request, code: str, skip: Skip | None = None) -> Response:
    """Lets a match go on without the player whom it waits for."""
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.skip(room, player, skip.turn if skip else None)
    return await shown(request, room, player)


@router.patch("", response_model=RoomAnswer)
async def edit_room(request: Request, code: str, edit: RoomEdit) -> Response:
    """Locks the room against newcomers, sets everybody's time from the next round on, or gives
    homework another title or date."""

    def edited(room: Room) -> Room:
        if "title" in edit.model_fields_set:
            room = homework.set_title(room, edit.title)
        if "due" in edit.model_fields_set:
            room = homework.set_due(room, edit.due, visitor.services(request).rooms.clock())
        return replace(room, **edit.model_dump(include={"locked", "pace"}, exclude_unset=True))

    return await _direct(request, code, edited)


@router.put("/game", response_model=RoomAnswer)
async def change_game(request: Request, code: str, new: NewPlan) -> Response:
    """Takes everybody back to the lobby, to play something else. The scores start again."""
    visitor.spend(request, NEW_GAMES)
    room, player = await find_room(request, code)
    rooms = visitor.services(request).rooms
    plan = await rooms.plan(new.kind, new.game, new.rest())
    return await shown(request, await rooms.replan(room, player, plan), player)


@router.post("/players", response_model=RoomAnswer)
async def add_computer(request: Request, code: str, new: NewComputer) -> Response:
    """Seats a computer for the next match."""
    strength = visitor.services(request).rooms.strength
    return await _direct(request, code, lambda r: people.add_computer(r, strength(r, new.computer)))


@router.patch("/players/{number}", response_model=RoomAnswer)
async def edit_member(request: Request, code: str, number: int, edit: MemberEdit) -> Response:
    """Renames a member, or gives them extra time from the next round on. `plays` moves them
    between playing and watching, and lets back in one who was removed."""

    def edited(room: Room) -> Room:
        given = edit.model_fields_set
        room.numbered(number)
        if "name" in given:
            room = people.rename(room, number, edit.name)
        if "pace" in given:
            room = people.set_pace(room, number, edit.pace)
        return people.cast(room, number, edit.plays) if "plays" in given else room

    return await _direct(request, code, edited)


@router.put("/seats/{seat}", response_model=RoomAnswer)
async def replace_player(request: Request, code: str, seat: int, taker: Taker) -> Response:
    """Gives a seat of the match under way, with its points, to another member or a computer."""
    rooms = visitor.services(request).rooms

    def reseated(room: Room) -> Room:
        new = rooms.strength(room, taker.computer) if taker.number is None else taker.number
        return people.reseat(room, seat, new)

    return await _direct(request, code, reseated)


@router.delete("", status_code=204)
async def close_room(request: Request, code: str) -> None:
    """Deletes the room with its names and results. Each player keeps their own games."""
    await visitor.services(request).rooms.close(*await find_room(request, code))
