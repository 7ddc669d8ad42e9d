"""The daily puzzle: one for each game and calendar date, the same for all of a site's players."""

import hmac
from collections.abc import Awaitable, Callable, Set
from datetime import UTC, date, datetime, timedelta
from random import Random
from typing import TypedDict

from parlour.core.game import Occasion
from parlour.core.play.games import Games
from parlour.core.play.sitting import GameView, daily_record
from parlour.core.play.store import DailyGo, RecordStore, Seat
from parlour.core.text import t
from parlour.refusal import Forbidden

# The time zones furthest behind and ahead of UTC.
EARLIEST, LATEST = timedelta(hours=-12), timedelta(hours=14)


DailySeed = Callable[[], Awaitable[bytes]]


class DailyStanding(TypedDict):
    game_id: str | None
    finished: bool
    streak: int
    longest_streak: int


class Daily:
    def __init__(self, games: Games, store: RecordStore, seed: DailySeed) -> None:
        self._seed = seed
        self._games = games
        self._store = store

    async def open(self, player: str, name: str, day: date) -> GameView:
        """The player's one game of that day's puzzle, begun now if need be."""
        game = self._games.named(name)
        while (go := (await self.settle(player, name)).get(day)) is None:
            self._check_today(day)
            seed = hmac.digest(await self._seed(), f"{name} {day}".encode(), "sha256")
            setup = await self._games.set_up(game, game.daily, Occasion(contest=True), Random(seed))
            sitting = self._games.lay(
                game, setup, [Seat(player)], self._games.clock(), day=str(day)
            )
            await self._games.add([await self._games.help.carried_into(sitting)])
        return self._games.show(await self._games.open(go.id, player), player)

    async def standing(self, player: str | None, name: str, day: date) -> DailyStanding:
        self._games.named(name)
        goes = await self.settle(player, name) if player else {}
        played = {d.toordinal() for d, go in goes.items() if go.moves and self._is_over(go)}
        today = day.toordinal()
        return {
            "game_id": goes[day].id if day in goes else None,
            "finished": day in goes and self._is_over(goes[day]),
            # A streak lives until a whole day has been missed.
            "streak": _streak(played, today) or _streak(played, today - 1),
            "longest_streak": max(
                (_streak(played, last) for last in played if last + 1 not in played), default=0
            ),
        }

    async def settle(self, player: str, name: str) -> dict[date, DailyGo]:
        """The go that counts on each day.

        Two devices that are joined may each have begun the same puzzle. The first go to be
        finished stands, and the others become ordinary games that are over.
        """
        goes: dict[date, DailyGo] = {}
        for go in sorted(await self._store.dailies(player, name), key=self._precedence):
            first = goes.setdefault(date.fromisoformat(go.day), go)
            if first is not go and self._is_over(first):
                await self._games.set_aside(go.id, daily_record(name, go.day))
        return goes

    async def settle_all(self, player: str) -> None:
        for name in self._games.registry:
            await self.settle(player, name)

    def _precedence(self, go: DailyGo) -> tuple[bool, bool, float]:
        over = self._is_over(go)
        return not over, not go.moves, (go.ends_at or 0) if over else -go.moves

    def _is_over(self, go: DailyGo) -> bool:
        return go.ends_at is not None and go.ends_at <= self._games.clock()

    def _check_today(self, day: date) -> None:
        now = datetime.fromtimestamp(self._games.clock(), UTC)
        if not (now + EARLIEST).date() <= day <= (now + LATEST).date():
            raise Forbidden(
                t("It is not {day} anywhere just now. Check this device’s date.", day=str(day))
            )


def _streak(days: Set[int], last: int) -> int:
    length = 0
    while last - length in days:
        length += 1
    return length
