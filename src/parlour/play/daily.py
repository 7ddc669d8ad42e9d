"""The daily puzzle: one for each game and calendar date, the same for all of a site's players."""

import asyncio
import hmac
from collections.abc import Set
from datetime import UTC, date, datetime, timedelta
from random import Random

from parlour.game import Json, Table
from parlour.play.games import Games
from parlour.play.store import RecordStore, Seat
from parlour.refusal import Forbidden
from parlour.text import t

# The time zones furthest behind and ahead of UTC.
EARLIEST, LATEST = timedelta(hours=-12), timedelta(hours=14)


class Daily:
    def __init__(self, games: Games, store: RecordStore) -> None:
        self._games = games
        self._store = store

    async def open(self, player: str, name: str, day: date) -> Json:
        """The player's one game of that day's puzzle, begun now if need be."""
        game = self._games.named(name)
        while (begun := (await self._store.dailies(player, name)).get(str(day))) is None:
            self._check_today(day)
            seed = hmac.digest(await self._store.secret(), f"{name} {day}".encode(), "sha256")
            table = Table(contest=True)
            setup = await asyncio.to_thread(game.set_up, game.daily, table, Random(seed))
            sitting = self._games.lay(
                game, setup, [Seat(player)], self._games.clock(), day=str(day)
            )
            await self._games.add([sitting])
        return self._games.show(await self._games.open(begun[0], player), player)

    async def standing(self, player: str | None, name: str, day: date) -> Json:
        self._games.named(name)
        begun = await self._store.dailies(player, name) if player else {}
        now = self._games.clock()
        finished = {
            date.fromisoformat(earlier).toordinal()
            for earlier, (_, ends_at) in begun.items()
            if ends_at is not None and ends_at <= now
        }
        today = day.toordinal()
        return {
            "game_id": begun[str(day)][0] if str(day) in begun else None,
            "finished": today in finished,
            # A streak lives until a whole day has been missed.
            "streak": _streak(finished, today) or _streak(finished, today - 1),
            "longest_streak": max(
                (_streak(finished, last) for last in finished if last + 1 not in finished),
                default=0,
            ),
        }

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
