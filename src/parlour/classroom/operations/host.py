"""The tools of a room's host.

Each answers 403 to anybody else.
"""

from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from parlour.classroom import people
from parlour.classroom.classwork import homework
from parlour.classroom.door import find_room
from parlour.classroom.room import Pace, Room
from parlour.classroom.service import Edit, Rooms
from parlour.classroom.views import RoomView
from parlour.core.allowances import NEW_GAMES
from parlour.core.app import App, Visitor
from parlour.core.game import Json
from parlour.core.operation import Route
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.refusal import Malformed, quote


def _allowed_pace(given: object) -> Pace:
    if given is not None and not 1 <= read(float, given, "pace") <= 5:
        raise Malformed(t("{name} must be a number from 1 to 5, or null.", name=quote("pace")))
    return None if given is None else read(float, given)


class RoomChanges(TypedDict, total=False):
    locked: bool
    pace: Annotated[Pace, _allowed_pace]
    title: str
    due: str


class MemberChanges(TypedDict, total=False):
    name: str
    plays: bool
    pace: Annotated[Pace, _allowed_pace]


@Route("POST rooms/{code}/start", spends=NEW_GAMES)
async def start_round(
    app: App, caller: Visitor, *, code: str, series: int = 1, round: int | None = None
) -> RoomView:
    """Starts the first round, the next one, or after the last a rematch. 409 during a round. If
    `round` is given, nothing is started unless the room is still at that series and round."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    stage = None if round is None else (series, round)
    return await rooms.show(await rooms.start(room, player, stage), player)


@Route("POST rooms/{code}/end")
async def end_round(app: App, caller: Visitor, *, code: str) -> RoomView:
    """Ends the round, the match or the homework now. Points earned so far count."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    return await rooms.show(await rooms.end_round(room, player), player)


@Route("POST rooms/{code}/skip")
async def skip_turn(app: App, caller: Visitor, *, code: str, turn: int | None = None) -> RoomView:
    """Lets a match go on without the player whom it waits for, unless `turn` is past."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    return await rooms.show(await rooms.skip(room, player, turn), player)


@Route("PATCH rooms/{code}", spread="changes")
async def edit_room(app: App, caller: Visitor, *, code: str, changes: RoomChanges) -> RoomView:
    """Locks the room against newcomers, or gives homework another title or date (in ISO 8601).
    `pace` multiplies everybody's time from the next round on, and null is no clock. What is left
    out stays as it is."""

    def edited(room: Room) -> Room:
        if "title" in changes:
            room = homework.set_title(room, changes["title"])
        if "due" in changes:
            room = homework.set_due(room, changes["due"], app.games.clock())
        locked, pace = changes.get("locked", room.locked), changes.get("pace", room.pace)
        return replace(room, locked=locked, pace=pace)

    return await _direct(app, caller, code, edited)


@Route("PUT rooms/{code}/game", spread="options", spends=NEW_GAMES)
async def change_game(
    app: App,
    caller: Visitor,
    *,
    code: str,
    kind: Literal["match", "race"],
    game: str,
    options: Json,
) -> RoomView:
    """Takes everybody back to the lobby, to play something else. The scores start again. Beside
    `game` stand `rounds` and that game's options."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    plan = await rooms.plan(kind, game, options)
    return await rooms.show(await rooms.replan(room, player, plan), player)


@Route("POST rooms/{code}/players")
async def add_computer(
    app: App, caller: Visitor, *, code: str, computer: str | None = None
) -> RoomView:
    """Seats a computer for the next match, of one of the game's strengths."""

    def seated(room: Room) -> Room:
        return people.add_computer(room, app.part(Rooms).strength(room, computer))

    return await _direct(app, caller, code, seated)


@Route("PATCH rooms/{code}/players/{member}", spread="changes")
async def edit_member(
    app: App, caller: Visitor, *, code: str, member: int, changes: MemberChanges
) -> RoomView:
    """Renames a member, or gives them extra time from the next round on. `plays` moves them
    between playing and watching, and lets back in one who was removed."""

    def edited(room: Room) -> Room:
        room.numbered(member)
        if "name" in changes:
            room = people.rename(room, member, changes["name"])
        if "pace" in changes:
            room = people.set_pace(room, member, changes["pace"])
        return people.cast(room, member, changes["plays"]) if "plays" in changes else room

    return await _direct(app, caller, code, edited)


@Route("PUT rooms/{code}/seats/{seat}")
async def give_seat(
    app: App,
    caller: Visitor,
    *,
    code: str,
    seat: int,
    number: int | None = None,
    computer: str | None = None,
) -> RoomView:
    """Gives a seat of the match under way, with its points, to the member of that `number`, or else
    to a computer."""

    def reseated(room: Room) -> Room:
        taker = app.part(Rooms).strength(room, computer) if number is None else number
        return people.reseat(room, seat, taker)

    return await _direct(app, caller, code, reseated)


@Route("DELETE rooms/{code}")
async def close_room(app: App, caller: Visitor, *, code: str) -> None:
    """Deletes the room with its names and results. Each player keeps their own games."""
    await app.part(Rooms).close(*await find_room(app, caller, code))


async def _direct(app: App, caller: Visitor, code: str, edit: Edit) -> RoomView:
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    return await rooms.show(await rooms.direct(room.code, player, edit), player)
