"""Picking tasks, and trying them."""

from collections.abc import Sequence
from typing import TypedDict

from parlour.classroom.classwork.homework import set_up_task
from parlour.classroom.classwork.syllabus import NamedTask, Syllabus
from parlour.core.allowances import NEW_GAMES
from parlour.core.app import App, Caller
from parlour.core.game import Json
from parlour.core.operation import Route
from parlour.core.play.sitting import GameView
from parlour.core.play.store import Seat
from parlour.core.subject import Subject, TaskGroup
from parlour.core.text import Phrase, t


class ListedTask(NamedTask):
    # The title without its chapter's.
    label: Phrase
    # For the game's `web/preview.js`.
    preview: Json


class ListedGroup(TypedDict):
    title: Phrase
    about: Phrase
    tasks: list[ListedTask]


class ListedGame(TypedDict):
    game: str
    title: Phrase
    ladder: list[ListedGroup]
    levels: list[ListedGroup]


class ReadyWeek(TypedDict):
    title: Phrase
    about: Phrase
    tasks: list[NamedTask]


class SyllabusView(TypedDict):
    games: list[ListedGame]
    weeks: list[ReadyWeek]


@Route("GET tasks", repeats=True, public=False)
async def see_syllabus(app: App, caller: Caller) -> SyllabusView:
    """Each game's tasks by chapter, and the ready-made weeks."""
    subjects = app.subjects
    syllabus = Syllabus(subjects)

    def listed(game: str, groups: Sequence[TaskGroup]) -> list[ListedGroup]:
        subject = subjects[game]
        return [
            ListedGroup(
                title=title,
                about=about,
                tasks=[
                    ListedTask(
                        **syllabus.named(game, options),
                        label=subject.title(options) or title,
                        preview=subject.preview(options),
                    )
                    for options in tasks
                ],
            )
            for title, about, tasks in groups
        ]

    games = [
        ListedGame(
            game=game,
            title=app.games.named(game).title,
            ladder=listed(game, subject.ladder),
            levels=listed(game, subject.levels),
        )
        for game, subject in subjects.items()
        if subject.ladder or subject.levels
    ]
    return SyllabusView(games=games, weeks=_ready_weeks(subjects, syllabus))


@Route(
    "POST tasks/try",
    spread="options",
    status=201,
    spends=NEW_GAMES,
    seconds=30,
    checks_cookie=True,
    public=False,
)
async def try_task(app: App, caller: Caller, *, game: str, options: Json | None = None) -> GameView:
    """A game of the caller's own, dealt as homework deals that task."""
    games, player = app.games, await caller.player()
    rules = games.named(game)
    setup = await set_up_task(games, rules, app.subjects[game], options or {})
    laid = games.lay(rules, setup, [Seat(player)], games.clock())
    sitting = await games.help.carried_into(laid)
    await games.add([sitting])
    return games.show(sitting, player)


def _ready_weeks(subjects: dict[str, Subject], syllabus: Syllabus) -> list[ReadyWeek]:
    own = [
        ReadyWeek(
            title=week.title,
            about=week.about,
            tasks=[syllabus.named(game, task) for task in week.tasks],
        )
        for game, subject in subjects.items()
        if (week := subject.week)
    ]
    first = syllabus.first_steps()
    hard = [syllabus.named(game, task) for game in subjects for task in subjects[game].challenge]
    return [
        ReadyWeek(title=t("First steps"), about=t("A little of both games"), tasks=first),
        *own,
        ReadyWeek(title=t("A challenge"), about=t("For those who know both"), tasks=hard),
    ]
