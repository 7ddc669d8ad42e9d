"""The results, and the class's work.

Each answers 403 to anybody but the host.
"""

from functools import partial

from parlour.classroom import rounds, views
from parlour.classroom.classwork.formats import ClassView, MembersWork, TeachingPoint
from parlour.classroom.classwork.glance import class_table
from parlour.classroom.door import find_room
from parlour.classroom.results import Entry, as_csv, as_xlsx, results_table
from parlour.classroom.room import Room
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.service import Rooms
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Visitor
from parlour.core.operation import Route
from parlour.core.text import Phrase, t

XLSX_SECONDS = 0.3


@Route("GET rooms/{code}/results", repeats=True)
async def room_results(app: App, caller: Visitor, *, code: str) -> list[views.ScoreboardView]:
    """Each series that has a closed round, oldest first."""
    rooms, room = await _hosted(app, caller, code)
    boards = await rooms.scoreboards(room)
    return [views.scoreboard_view(room, board) for board in boards if board.rounds]


@Route("GET rooms/{code}/results.csv", file="parlour-{code}.csv")
async def results_csv(app: App, caller: Visitor, *, code: str, series: int | None = None) -> bytes:
    """In the host's language: all results, or those of one series."""
    rooms, room = await _hosted(app, caller, code)
    return as_csv(await _results(rooms, room, series), caller.language)


@Route(
    "GET rooms/{code}/results.xlsx", file="parlour-{code}.xlsx", spends=HEAVY_WORK, droppable=True
)
async def results_xlsx(app: App, caller: Visitor, *, code: str, series: int | None = None) -> bytes:
    """The same with names as text, and for a race a second sheet of tries."""
    rooms, room = await _hosted(app, caller, code)
    sheets: list[tuple[Phrase, list[list[Entry]]]] = [
        (t("Results"), await _results(rooms, room, series))
    ]
    board = await rooms.scoreboard(room, series)
    if board.kind == "race":
        sheets.append((t("Class"), class_table(await rooms.teacher.see_class(room, board))))
    return await app.runner.run(partial(as_xlsx, sheets, caller.language), XLSX_SECONDS)


@Route("GET rooms/{code}/class", repeats=True)
async def see_class(
    app: App, caller: Visitor, *, code: str, series: int | None = None
) -> ClassView:
    """Pupils by tasks, or by the rounds of a race."""
    rooms, room = await _hosted(app, caller, code)
    return await rooms.teacher.see_class(room, await rooms.scoreboard(room, series))


@Route("GET rooms/{code}/teaching", spends=HEAVY_WORK, repeats=True, seconds=30, droppable=True)
async def what_to_teach(
    app: App, caller: Visitor, *, code: str, series: int | None = None
) -> list[TeachingPoint]:
    """For each game, the pupils who are prone to its commonest fault, and an anonymous example."""
    rooms, room = await _hosted(app, caller, code)
    return await rooms.teacher.what_to_teach(room, await rooms.scoreboard(room, series))


@Route("GET rooms/{code}/players/{member}/work", spends=HEAVY_WORK)
async def see_work(app: App, caller: Visitor, *, code: str, member: int) -> MembersWork:
    """A member's games of tasks and races, oldest first. The member too may ask."""
    room, player = await find_room(app, caller, code)
    return MembersWork(games=await app.part(Rooms).teacher.work_of(room, player, member))


async def _hosted(app: App, caller: Visitor, code: str) -> tuple[Rooms, Room]:
    room, player = await find_room(app, caller, code)
    room.check_host(player)
    return app.part(Rooms), room


async def _results(rooms: Rooms, room: Room, series: int | None) -> list[list[Entry]]:
    board = await rooms.scoreboard(room, series)
    if room.is_homework:
        return class_table(await rooms.teacher.see_class(room, board))
    if room.match_id and room.status == "playing" and board.series == room.series:
        # A match is one round, so until its end it has only the scores on screen.
        board = Scoreboard.of(rounds.close(room, rooms.clock()))
    earlier = (await rooms.scoreboards(room))[:-1] if series is None else []
    return results_table(room, board, earlier)
