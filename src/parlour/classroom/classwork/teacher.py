"""A host's look into the work of a class, in homework and in races."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from parlour.classroom.classwork.formats import ClassView, TeachingPoint
from parlour.classroom.classwork.glance import Glance
from parlour.classroom.classwork.teaching import teaching_point
from parlour.classroom.classwork.work import ClassWork
from parlour.classroom.room import Room
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.play.games import Games
from parlour.core.play.sitting import GameView
from parlour.core.text import t
from parlour.refusal import Forbidden, Missing

# What to teach next is judged by the class's latest games.
GAMES_STUDIED = 600
SECONDS_A_GAME = 0.003


class Teacher:
    def __init__(self, games: Games, glance: Glance, store: ClassWork) -> None:
        self._glance = glance
        self._games = games
        self._store = store

    async def see_class(self, room: Room, board: Scoreboard) -> ClassView:
        work = await self._store.of_class(room.code, board.series)
        return self._glance.at_class(room, board, work)

    async def what_to_teach(self, room: Room, board: Scoreboard) -> list[TeachingPoint]:
        names = {m.number: m.name for m in room.members if m.role != "removed"}
        latest = await self._store.latest_games(room.code, board.series, GAMES_STUDIED)
        latest = [each for each in latest if each.number in names]
        open_tasks = self._glance.open_tasks(
            room, await self._store.of_class(room.code, board.series)
        )
        studies, now = [], self._games.clock()
        for game in self._games.registry.values():
            if worked := [each for each in latest if each.stored.game == game.name]:
                subject = self._glance.subject(game.name)
                study = partial(teaching_point, game, subject, worked, names, open_tasks, now)
                studies.append(self._games.runner.run(study, SECONDS_A_GAME * len(worked)))
        return [point for point in await asyncio.gather(*studies) if point]

    async def work_of(self, room: Room, player: str | None, number: int) -> list[GameView]:
        """For the host, or for that member."""
        asker, views = room.member_of(player), []
        is_own = asker is not None and asker.number == number
        if not (is_own or room.is_host(player)):
            raise Forbidden(t("Only the host of the room can do this."))
        if not 1 <= number <= len(room.members):
            raise Missing(t("There is no such player in this room."))
        for work in await self._store.of_member(room.code, number):
            with suppress(Missing):
                sitting = await self._games.load(work.game_id)
                if is_own or room.host_may_see(sealed=sitting.stored.sealed):
                    views.append(sitting.view([0], self._games.clock()))
        return views


class Hosted(NamedTuple):
    """A room, as its host looks into it."""

    room: Room
    teacher: Teacher
    # Of each series, oldest first. The last is the room's present one, and may be empty.
    scoreboards: Callable[[], Awaitable[list[Scoreboard]]]

    async def scoreboard(self, series: int | None) -> Scoreboard:
        if series in (None, self.room.series):
            return Scoreboard.of(self.room)
        for board in await self.scoreboards():
            if board.series == series:
                return board
        raise Missing(t("This room has no results with that number."))

    async def see_class(self, series: int | None = None) -> ClassView:
        return await self.teacher.see_class(self.room, await self.scoreboard(series))
