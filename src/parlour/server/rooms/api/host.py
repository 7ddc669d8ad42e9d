"""The host's tools. Each answers 403 to anybody else."""

from collections.abc import Callable
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from parlour.refusal import Missing
from parlour.server import visitor
from parlour.server.answers import answer
from parlour.server.limits import NEW_GAMES
from parlour.server.rooms import people, views
from parlour.server.rooms.api.door import find_room
from parlour.server.rooms.api.members import shown
from parlour.server.rooms.api.models import (
    MemberEdit,
    NewComputer,
    NewPlan,
    RoomAnswer,
    RoomEdit,
    Skip,
    Stage,
    Taker,
)
from parlour.server.rooms.results import Cell, as_csv, results_table
from parlour.server.rooms.room import Room
from parlour.text import t

router = APIRouter(prefix="/api/rooms/{code}", tags=["The host of a room"])


async def _direct(request: Request, code: str, edit: Callable[[Room], Room]) -> Response:
    room, player = await find_room(request, code)
    room = await visitor.services(request).rooms.direct(room.code, player, edit)
    return await shown(request, room, player)


@router.post("/start", response_model=RoomAnswer)
async def start_round(request: Request, code: str, after: Stage | None = None) -> Response:
    """Starts the first round, the next one, or after the last a rematch. 409 during a round."""
    visitor.spend(request, NEW_GAMES)
    room, player = await find_room(request, code)
    stage = (after.series, after.round) if after and after.round is not None else None
    room = await visitor.services(request).rooms.start(room, player, stage)
    return await shown(request, room, player)


@router.post("/end", response_model=RoomAnswer)
async def end_round(request: Request, code: str) -> Response:
    """Ends the round or the match now. Points earned so far count."""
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
    """Locks the room against newcomers, or sets everybody's time from the next round on."""
    given = edit.model_dump(exclude_unset=True)
    return await _direct(request, code, lambda room: replace(room, **given))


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


@router.get("/results")
async def see_results(request: Request, code: str) -> Response:
    """Each series that has a closed round, oldest first."""
    room, player = await find_room(request, code)
    room.check_host(player)
    boards = await visitor.services(request).rooms.scoreboards(room)
    return answer(request, [views.scoreboard_view(room, board) for board in boards if board.rounds])


async def _results(request: Request, room: Room, series: int | None) -> list[list[Cell]]:
    *earlier, present = await visitor.services(request).rooms.scoreboards(room)
    if series is None:
        return results_table(room, present, earlier)
    for board in (*earlier, present):
        if board.series == series:
            return results_table(room, board, [])
    raise Missing(t("This room has no results with that number."))


@router.get("/results.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_results(request: Request, code: str, series: int | None = None) -> Response:
    """For a spreadsheet, in the host's language: all results, or those of one series."""
    room, player = await find_room(request, code)
    room.check_host(player)
    return Response(
        as_csv(await _results(request, room, series), visitor.language_code(request)),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="parlour-{room.code}.csv"'},
    )


@router.delete("", status_code=204)
async def close_room(request: Request, code: str) -> None:
    """Deletes the room with its names and results. Each player keeps their own games."""
    await visitor.services(request).rooms.close(*await find_room(request, code))
