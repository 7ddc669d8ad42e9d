"""Homework: a room whose pupils do a list of tasks, each at their own pace."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from parlour.classroom import people
from parlour.classroom.classwork.formats import HomeworkView, OwnTaskView, TaskView, WorkView
from parlour.classroom.classwork.glance import Glance
from parlour.classroom.classwork.work import PupilsWork, Slot, goes_by_task
from parlour.classroom.room import Member, Room, RoomPlan
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.views import RoomView
from parlour.core.game import AnyGame, Json, Occasion
from parlour.core.play.games import DAY, Games
from parlour.core.shapes import read, whole_number
from parlour.core.subject import Subject
from parlour.core.text import t
from parlour.refusal import (
    Conflict,
    Forbidden,
    Illegal,
    Malformed,
    Refusal,
    changed_meanwhile,
    quote,
)

MAX_TASKS = 40
MAX_GOES = 3
MAX_TITLE = 60
USUAL_DAYS, MAX_DAYS = 14, 366
# Each pupil is dealt a game of their own, with one code or board, and cannot pause it.
OCCASION = Occasion(contest=True, homework=True)


@dataclass(frozen=True)
class HomeworkOrder:
    # Each has a `game`, and beside it that game's options.
    tasks: list[Json]
    title: str = ""
    due: str | None = None

    def prepare(self, room: Room, now: float) -> Room:
        return set_due(set_title(room, self.title), self.due, now)


class Homework:
    def __init__(self, games: Games, glance: Glance, store: PupilsWork) -> None:
        self._glance = glance
        self._games = games
        self._store = store

    async def next_game(
        self, room: Room, player: str | None, task: int | None, *, again: bool
    ) -> str | None:
        """The id of the pupil's game of that task, or else of their unfinished or next one.

        `again` deals a task afresh if it has ended unsolved, so asking twice deals once.
        """
        member = room.member_of(player)
        check_homework(room)
        if member is None or member.role != "plays":
            raise Forbidden(t("Join this homework first."))
        own = await self._tasks(room, member)
        if task is None:
            chosen = _unfinished(own) or next((each for each in own if not each["game_id"]), None)
            if chosen is None:
                return None
        else:
            chosen = own[whole_number(range(1, len(own) + 1), task, "task") - 1]
        latest = chosen["game_id"]
        if latest and not (again and _has_failed(chosen)):
            return latest
        await self._begin(room, member, Slot(member.number, chosen["task"], _goes(chosen) + 1))
        dealt = (await self._tasks(room, member))[chosen["task"] - 1]["game_id"]
        if dealt == latest:
            raise changed_meanwhile()
        return dealt

    async def show(self, room: Room, player: str | None, view: RoomView) -> HomeworkView:
        member = room.member_of(player)
        member = member if member and member.is_in else None
        return homework_view(room, view, await self._tasks(room, member), member)

    async def _tasks(self, room: Room, member: Member | None) -> list[OwnTaskView]:
        number = member.number if member else 0
        goes = goes_by_task(await self._store.of_member(room.code, number) if member else [])

        def own(task: TaskView) -> OwnTaskView:
            work = self._glance.at_work(room, goes[number, task["task"]], own=True)
            again = room.status == "playing" and _has_failed(work) and _goes(work) < MAX_GOES
            return OwnTaskView(**task, **work, may_go_again=again)

        return [own(task) for task in self._glance.tasks(room, Scoreboard.of(room))]

    async def _begin(self, room: Room, member: Member, slot: Slot) -> None:
        if room.status != "playing":
            raise Conflict(t("The time for this homework is over. Your teacher can give you more."))
        if slot.go > MAX_GOES:
            raise Conflict(t("You have had all your goes at this task."))
        name, options = room.plan.tasks[slot.task - 1]
        game = self._games.named(name)
        setup = await set_up_task(self._games, game, self._glance.subject(name), options)
        if game.paced(setup, None) != setup:
            setup = game.paced(setup, room.pace_of(member))
        sitting = self._games.lay(game, setup, [member.seat], self._games.clock(), room=room.code)
        await self._store.begin(room, slot, await self._games.help.carried_into(sitting))


async def plan_of(games: Games, subjects: Mapping[str, Subject], tasks: Sequence[Json]) -> RoomPlan:
    """Each task is set up once and thrown away, so that a wrong one is refused at once."""
    if not 1 <= len(tasks) <= MAX_TASKS:
        raise Malformed(t("Homework has from 1 to {most} tasks.", most=MAX_TASKS))

    async def is_timed(number: int, task: Json) -> bool:
        options = dict(task)
        try:
            game = games.named(read(str, options.pop("game", None), "game"))
            setup = await set_up_task(games, game, subjects[game.name], options)
        except Refusal as refusal:
            reason = t("Task {number}: {reason}", number=number, reason=refusal.reason)
            raise type(refusal)(reason) from None
        return bool(game.paced(setup, None) != setup)

    timed = await asyncio.gather(*(is_timed(n, task) for n, task in enumerate(tasks, 1)))
    return RoomPlan(
        "homework", "", {"tasks": tasks}, len(tasks), people.MAX_RACERS, any(timed), None
    )


async def set_up_task(games: Games, game: AnyGame, subject: Subject, options: Json) -> Json:
    return await games.set_up(game, read(game.options, {**subject.defaults(), **options}), OCCASION)


def homework_view(
    room: Room, view: RoomView, tasks: list[OwnTaskView], member: Member | None
) -> HomeworkView:
    unfinished, due = _unfinished(tasks), datetime.fromtimestamp(room.due_at or 0, UTC)
    return {
        **view,
        "game_id": unfinished["game_id"] if unfinished else None,
        "title": room.title,
        "due": due.isoformat(timespec="seconds"),
        "last_day": (due + timedelta(seconds=room.due_offset)).date().isoformat(),
        "tasks": tasks,
        "personal_code": member.personal_code if member else None,
    }


def set_due(room: Room, due: str | None, now: float) -> Room:
    """It also opens homework again whose date had passed."""
    check_homework(room)
    moment = datetime.fromtimestamp(now + USUAL_DAYS * DAY, UTC) if due is None else _moment(due)
    due_at, offset = moment.timestamp(), moment.utcoffset() or timedelta()
    if not now < due_at <= now + MAX_DAYS * DAY:
        raise Malformed(t("The date must be in the future, and at most a year away."))
    return replace(room, due_at=due_at, due_offset=int(offset.total_seconds()), status="playing")


def set_title(room: Room, typed: str) -> Room:
    check_homework(room)
    title = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    if len(title) > MAX_TITLE:
        raise Malformed(t("A title can be at most {limit} characters long.", limit=MAX_TITLE))
    return replace(room, title=title)


def check_homework(room: Room) -> None:
    if not room.is_homework:
        raise Illegal(t("This room is not homework."))


def _moment(due: str) -> datetime:
    """A day means its end, and a time with no offset is in UTC."""
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(due), time(23, 59, 59), UTC)
    with suppress(ValueError):
        moment = datetime.fromisoformat(due)
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    raise Malformed(t("{text} is no date. Write it like 2027-03-28.", text=quote(due)))


def _unfinished(tasks: Sequence[OwnTaskView]) -> OwnTaskView | None:
    return next((task for task in tasks if task["game_id"] and not task["over"]), None)


def _has_failed(work: WorkView) -> bool:
    return work["over"] and work["state"] != "done"


def _goes(work: WorkView) -> int:
    return len(work["earlier"]) + bool(work["game_id"])
