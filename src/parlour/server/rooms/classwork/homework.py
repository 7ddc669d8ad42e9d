"""Homework: a room whose pupils do a list of tasks, each at their own pace."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time

from parlour.game import Json, Occasion
from parlour.play.games import DAY, Games
from parlour.refusal import Conflict, Forbidden, Illegal, Malformed, Refusal, quote
from parlour.server.rooms import people
from parlour.server.rooms.classwork.formats import HomeworkView, OwnTaskView
from parlour.server.rooms.classwork.glance import Glance
from parlour.server.rooms.classwork.work import Work, WorkStore
from parlour.server.rooms.room import Member, Room, RoomPlan
from parlour.server.rooms.scoreboard import Scoreboard
from parlour.server.rooms.views import RoomView
from parlour.shapes import read, whole_number
from parlour.text import t

MAX_TASKS = 40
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
    def __init__(self, games: Games, glance: Glance, store: WorkStore) -> None:
        self._glance = glance
        self._games = games
        self._store = store

    async def plan(self, tasks: Sequence[Json]) -> RoomPlan:
        """Each task is set up once and thrown away, so that a wrong one is refused at once."""
        if not 1 <= len(tasks) <= MAX_TASKS:
            raise Malformed(t("Homework has from 1 to {most} tasks.", most=MAX_TASKS))

        async def is_timed(number: int, task: Json) -> bool:
            options = dict(task)
            try:
                name = read(str, options.pop("game", None), "game")
                setup = await self._set_up(name, options)
            except Refusal as refusal:
                reason = t("Task {number}: {reason}", number=number, reason=refusal.reason)
                raise type(refusal)(reason) from None
            return bool(self._games.named(name).paced(setup, None) != setup)

        timed = await asyncio.gather(*(is_timed(n, task) for n, task in enumerate(tasks, 1)))
        return RoomPlan(
            "homework", "", {"tasks": tasks}, len(tasks), people.MAX_RACERS, any(timed), None
        )

    async def next_game(self, room: Room, player: str | None, task: int | None) -> str | None:
        """The id of the pupil's game of that task, or else of their unfinished or next one."""
        member, now = room.member_of(player), self._games.clock()
        check_homework(room)
        if member is None or member.role != "plays":
            raise Forbidden(t("Join this homework first."))
        own, tasks = await self._own(room, member), range(1, room.plan.rounds + 1)
        if task is None:
            task = _unfinished(own, now) or next((n for n in tasks if n not in own), None)
            if task is None:
                return None
        if whole_number(tasks, task, "task") not in own:
            await self._begin(room, member, task)
            own = await self._own(room, member)
        if task not in own:
            raise Conflict(t("Something else changed this just now. Please try again."))
        return own[task].game_id

    async def show(self, room: Room, player: str | None, view: RoomView) -> HomeworkView:
        member, now = room.member_of(player), self._games.clock()
        member = member if member and member.is_in else None
        own = await self._own(room, member) if member else {}
        tasks = [
            OwnTaskView(**task, **self._glance.at_work(room, own.get(task["task"])))
            for task in self._glance.tasks(room, Scoreboard.of(room))
        ]
        unfinished = _unfinished(own, now)
        return {
            **view,
            "game_id": own[unfinished].game_id if unfinished else None,
            "title": room.title,
            "due": datetime.fromtimestamp(room.due_at or 0, UTC).isoformat(timespec="seconds"),
            "tasks": tasks,
            "personal_code": member.personal_code if member else None,
        }

    async def open_games(self, room: Room) -> list[str]:
        work, now = await self._store.of_class(room.code, room.series), self._games.clock()
        return [each.game_id for each in work if not each.is_over(now)]

    async def _own(self, room: Room, member: Member) -> dict[int, Work]:
        return {each.task: each for each in await self._store.of_member(room.code, member.number)}

    async def _begin(self, room: Room, member: Member, task: int) -> None:
        if room.status != "playing":
            raise Conflict(t("The time for this homework is over. Your teacher can give you more."))
        name, options = room.plan.tasks[task - 1]
        game, setup = self._games.named(name), await self._set_up(name, options)
        if game.paced(setup, None) != setup:
            setup = game.paced(setup, room.pace_of(member))
        sitting = self._games.lay(game, setup, [member.seat], self._games.clock(), room=room.code)
        await self._store.begin(room, member.number, task, sitting)

    async def _set_up(self, name: str, options: Json) -> Json:
        game = self._games.named(name)
        chosen = read(game.options, {**self._glance.subject(name).defaults(), **options})
        return await self._games.set_up(game, chosen, OCCASION)


def set_due(room: Room, due: str | None, now: float) -> Room:
    """It also opens homework again whose date had passed."""
    check_homework(room)
    due_at = now + USUAL_DAYS * DAY if due is None else _moment(due)
    if not now < due_at <= now + MAX_DAYS * DAY:
        raise Malformed(t("The date must be in the future, and at most a year away."))
    return replace(room, due_at=due_at, status="playing")


def set_title(room: Room, typed: str) -> Room:
    check_homework(room)
    title = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    if len(title) > MAX_TITLE:
        raise Malformed(t("A title can be at most {limit} characters long.", limit=MAX_TITLE))
    return replace(room, title=title)


def check_homework(room: Room) -> None:
    if not room.is_homework:
        raise Illegal(t("This room is not homework."))


def _moment(due: str) -> float:
    """A day means its end, and a time with no offset is in UTC."""
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(due), time(23, 59, 59), UTC).timestamp()
    with suppress(ValueError):
        moment = datetime.fromisoformat(due)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    raise Malformed(t("{text} is no date. Write it like 2027-03-28.", text=quote(due)))


def _unfinished(own: dict[int, Work], now: float) -> int | None:
    return min((task for task, work in own.items() if not work.is_over(now)), default=None)
