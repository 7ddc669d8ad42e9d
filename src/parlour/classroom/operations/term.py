"""What a class's work shows over the weeks.

Each answers 403 to anybody but its teachers.
"""

from functools import partial

from parlour.classroom.books import Book, Books
from parlour.classroom.classes import workbook
from parlour.classroom.classes.roster import Pupil
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classes.term import Term, room_view
from parlour.classroom.classes.views import PupilReport
from parlour.classroom.classwork.ideas import ideas_of
from parlour.classroom.classwork.proposing import Proposal, propose
from parlour.classroom.classwork.teacher import SECONDS_A_GAME
from parlour.classroom.classwork.trends import trend_of
from parlour.classroom.results import as_xlsx, in_words
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.operation import Route
from parlour.core.text import t

SECONDS_A_WEEK = 0.01
_slow = partial(Route, spends=HEAVY_WORK, seconds=60, droppable=True)


@_slow("GET classes/{code}/pupils/{number}", repeats=True)
async def see_pupil(app: App, caller: Caller, *, code: str, number: int) -> PupilReport:
    """Their homework, the ideas that they have mastered, and whether their faults are fading."""
    book = await app.part(Books).taught(caller, code)
    return await _report(app, book, await book.rooms(), book.group.numbered(number))


@_slow("GET classes/{code}/proposal", repeats=True)
async def propose_tasks(app: App, caller: Caller, *, code: str) -> list[Proposal]:
    """Tasks for the next homework, each with the reason for it."""
    book = await app.part(Books).taught(caller, code)
    term = Term.of(await book.rooms(), await book.work())
    seconds = SECONDS_A_WEEK * len(term.rooms)
    return await app.runner.run(partial(propose, app.subjects, term.weeks), seconds)


@_slow("GET classes/{code}/term.xlsx", file="parlour-{code}-{today}.xlsx")
async def term_xlsx(app: App, caller: Caller, *, code: str) -> bytes:
    """The term, each pupil's ideas and trends, every task, and the races."""
    book = await app.part(Books).taught(caller, code)
    rooms, now = await book.rooms(), app.games.clock()
    reports = [await _report(app, book, rooms, pupil) for pupil in book.group.pupils]
    titles = {name: game.title for name, game in app.games.registry.items()}
    tasks, races = [workbook.task_headings()], [workbook.race_headings()]
    views = [room_view(room, now) for room in rooms]
    for view in views:
        hosted = await book.hosted(view["code"])
        if hosted.room.is_homework:
            # Phrases are slow to send to another process.
            tasks += in_words(workbook.task_rows(view, await hosted.see_class()), caller.language)
        else:
            for board in await hosted.scoreboards():
                races += workbook.race_rows(view, hosted.room, board, titles[board.game])
    homework = [view for view in views if view["kind"] == "homework"]
    sheets = [
        (t("Term"), workbook.term_table(homework, reports)),
        (t("Ideas"), workbook.ideas_table(reports, titles)),
        (t("Tasks"), tasks),
        (t("Races"), races),
    ]
    return await app.runner.run(partial(as_xlsx, sheets, caller.language), len(tasks) / 5000)


async def _report(app: App, book: Book, rooms: list[SetRoom], pupil: Pupil) -> PupilReport:
    subjects, now = app.subjects, app.games.clock()
    term = Term.of(rooms, await book.work(pupil.number))
    weeks, played = term.weeks_of(pupil), await book.games(pupil.number)
    homework = [room_view(room, now) for room in term.rooms]
    days, trends = {room["code"]: room["day"] for room in homework}, []
    for name, game in app.games.registry.items():
        own = [
            (
                days[week.code],
                [each for each in played.get(week.code, ()) if each.stored.game == name],
            )
            for week in weeks
        ]
        if count := sum(len(games) for _, games in own):
            study = partial(trend_of, game, subjects[name], own, now)
            trends.append(await app.runner.run(study, SECONDS_A_GAME * count))
    return {
        "pupil": term.lines(subjects, [pupil])[0],
        "homework": homework,
        "ideas": ideas_of(subjects, weeks, pupil.number),
        "trends": [trend for trend in trends if trend],
    }
