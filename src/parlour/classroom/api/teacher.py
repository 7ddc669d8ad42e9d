"""The results, and the class's work. Each route answers 403 to anybody but the host."""

from functools import partial

from fastapi import APIRouter, Request, Response

from parlour.classroom import views
from parlour.classroom.api.door import find_room
from parlour.classroom.classwork.formats import MembersWork
from parlour.classroom.classwork.glance import class_table
from parlour.classroom.results import Entry, as_csv, as_xlsx, results_table
from parlour.classroom.room import Room
from parlour.classroom.service import Rooms
from parlour.core.text import Phrase, t
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.calls import slowly
from parlour.hosts.server.limits import HEAVY_WORK

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSX_SECONDS = 0.3

router = APIRouter(prefix="/api/rooms/{code}", tags=["The host of a room"])


async def _hosted(request: Request, code: str) -> tuple[Rooms, Room]:
    room, player = await find_room(request, code)
    room.check_host(player)
    return visitor.services(request).rooms, room


@router.get("/results")
async def see_results(request: Request, code: str) -> Response:
    """Each series that has a closed round, oldest first."""
    rooms, room = await _hosted(request, code)
    boards = await rooms.scoreboards(room)
    return answer(request, [views.scoreboard_view(room, board) for board in boards if board.rounds])


@router.get("/results.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_csv(request: Request, code: str, series: int | None = None) -> Response:
    """In the host's language: all results, or those of one series."""
    rooms, room = await _hosted(request, code)
    table = await _results(rooms, room, series)
    return _file(room, "csv", "text/csv", as_csv(table, visitor.language_code(request)))


@router.get("/results.xlsx", response_class=Response, responses={200: {"content": {XLSX: {}}}})
async def download_xlsx(request: Request, code: str, series: int | None = None) -> Response:
    """The same with names as text, and for a race a second sheet of tries."""
    rooms, room = await _hosted(request, code)
    visitor.spend(request, HEAVY_WORK)
    sheets: list[tuple[Phrase, list[list[Entry]]]] = [
        (t("Results"), await _results(rooms, room, series))
    ]
    board = await rooms.scoreboard(room, series)
    if board.kind == "race":
        sheets.append((t("Class"), class_table(await rooms.teacher.see_class(room, board))))
    write = partial(as_xlsx, sheets, visitor.language_code(request))
    content = await slowly(request, visitor.services(request).games.runner.run(write, XLSX_SECONDS))
    return _file(room, "xlsx", XLSX, content)


@router.get("/class")
async def see_class(request: Request, code: str, series: int | None = None) -> Response:
    """Pupils by tasks, or by the rounds of a race."""
    rooms, room = await _hosted(request, code)
    return answer(
        request, await rooms.teacher.see_class(room, await rooms.scoreboard(room, series))
    )


@router.get("/teaching")
async def see_what_to_teach(request: Request, code: str, series: int | None = None) -> Response:
    """For each game, the pupils who are prone to its commonest fault, and an anonymous example."""
    rooms, room = await _hosted(request, code)
    visitor.spend(request, HEAVY_WORK)
    board = await rooms.scoreboard(room, series)
    return answer(request, await slowly(request, rooms.teacher.what_to_teach(room, board)))


@router.get("/players/{number}/work")
async def see_work(request: Request, code: str, number: int) -> Response:
    """A member's games of tasks and races, oldest first. The member too may ask."""
    room, player = await find_room(request, code)
    visitor.spend(request, HEAVY_WORK)
    games = await visitor.services(request).rooms.teacher.work_of(room, player, number)
    return answer(request, MembersWork(games=games))


async def _results(rooms: Rooms, room: Room, series: int | None) -> list[list[Entry]]:
    board = await rooms.scoreboard(room, series)
    if room.is_homework:
        return class_table(await rooms.teacher.see_class(room, board))
    earlier = (await rooms.scoreboards(room))[:-1] if series is None else []
    return results_table(room, board, earlier)


def _file(room: Room, ending: str, media_type: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="parlour-{room.code}.{ending}"'}
    return Response(content, media_type=media_type, headers=headers)
