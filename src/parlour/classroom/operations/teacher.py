"""The results, and the class's work.

Each answers 403 to anybody but the host.
"""

from functools import partial

from parlour.classroom import rounds, views
from parlour.classroom.books import Books
from parlour.classroom.classwork.formats import ClassView, TeachingPoint
from parlour.classroom.classwork.glance import class_table
from parlour.classroom.classwork.teacher import Hosted
from parlour.classroom.results import Entry, as_csv, as_xlsx, results_table
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.operation import Route
from parlour.core.text import Phrase, t

XLSX_SECONDS = 0.3


@Route("GET rooms/{code}/results", repeats=True)
async def room_results(app: App, caller: Caller, *, code: str) -> list[views.ScoreboardView]:
    """Each series that has a closed round, oldest first."""
    hosted = await app.part(Books).hosted(caller, code)
    boards = await hosted.scoreboards()
    return [views.scoreboard_view(hosted.room, board) for board in boards if board.rounds]


@Route("GET rooms/{code}/results.csv", file="parlour-{code}.csv")
async def results_csv(app: App, caller: Caller, *, code: str, series: int | None = None) -> bytes:
    """In the host's language: all results, or those of one series."""
    hosted = await app.part(Books).hosted(caller, code)
    return as_csv(await _results(hosted, series, app.games.clock()), caller.language)


@Route(
    "GET rooms/{code}/results.xlsx", file="parlour-{code}.xlsx", spends=HEAVY_WORK, droppable=True
)
async def results_xlsx(app: App, caller: Caller, *, code: str, series: int | None = None) -> bytes:
    """The same with names as text, and for a race a second sheet of tries."""
    hosted = await app.part(Books).hosted(caller, code)
    sheets: list[tuple[Phrase, list[list[Entry]]]] = [
        (t("Results"), await _results(hosted, series, app.games.clock()))
    ]
    if (await hosted.scoreboard(series)).kind == "race":
        sheets.append((t("Class"), class_table(await hosted.see_class(series))))
    return await app.runner.run(partial(as_xlsx, sheets, caller.language), XLSX_SECONDS)


@Route("GET rooms/{code}/class", repeats=True)
async def see_class(app: App, caller: Caller, *, code: str, series: int | None = None) -> ClassView:
    """Pupils by tasks, or by the rounds of a race."""
    hosted = await app.part(Books).hosted(caller, code)
    return await hosted.see_class(series)


@Route("GET rooms/{code}/teaching", spends=HEAVY_WORK, repeats=True, seconds=30, droppable=True)
async def what_to_teach(
    app: App, caller: Caller, *, code: str, series: int | None = None
) -> list[TeachingPoint]:
    """For each game, the pupils who are prone to its commonest fault, and an anonymous example."""
    hosted = await app.part(Books).hosted(caller, code)
    return await hosted.teacher.what_to_teach(hosted.room, await hosted.scoreboard(series))


async def _results(hosted: Hosted, series: int | None, now: float) -> list[list[Entry]]:
    room, board = hosted.room, await hosted.scoreboard(series)
    if room.is_homework:
        return class_table(await hosted.see_class(series))
    if room.match_id and room.status == "playing" and board.series == room.series:
        # A match is one round, so until its end it has only the scores on screen.
        board = Scoreboard.of(rounds.close(room, now))
    earlier = (await hosted.scoreboards())[:-1] if series is None else []
    return results_table(room, board, earlier)
