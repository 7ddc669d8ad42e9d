"""The daily puzzle: one for each game and calendar date, the same for all of a site's players."""

import hmac
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence, Set
from datetime import UTC, date, datetime, timedelta
from random import Random
from typing import TypedDict

from parlour.core.game import Json, Occasion
from parlour.core.play.games import MAX_ATTEMPTS, Games
from parlour.core.play.recent import Recent
from parlour.core.play.sitting import GameView, daily_record
from parlour.core.play.store import DailyGo, RecordStore, Seat, as_stored
from parlour.core.text import t
from parlour.refusal import Forbidden, changed_meanwhile

# The time zones furthest behind and ahead of UTC.
EARLIEST, LATEST = timedelta(hours=-12), timedelta(hours=14)
REMEMBERED_PUZZLES = 16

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
        self._dealt: Recent[tuple[str, date], Json] = Recent(REMEMBERED_PUZZLES)

    async def open(self, player: str, name: str, day: date) -> GameView:
        """The player's one game of that day's puzzle, begun now if need be."""
        game = self._games.named(name)
        for _ in range(MAX_ATTEMPTS):
            if go := await self._go_here(await self._store.dailies(player, name), name, day):
                return self._games.show(await self._games.open(go.id, player), player)
            self._check_today(day)
            setup = await self._setup(name, day)
            sitting = self._games.lay(
                game, setup, [Seat(player)], self._games.clock(), day=str(day)
            )
            await self._games.add([await self._games.help.carried_into(sitting)])
        raise changed_meanwhile()

    async def standing(self, player: str | None, name: str, day: date) -> DailyStanding:
        """Another site's puzzle counts towards the streak, but is not this site's of that day."""
        self._games.named(name)
        goes = await self._store.dailies(player, name) if player else []
        own = await self._go_here(goes, name, day)
        done = (go for go in goes if go.moves and self._is_over(go))
        played, today = {date.fromisoformat(go.day).toordinal() for go in done}, day.toordinal()
        return {
            "game_id": own.id if own else None,
            "finished": own is not None and self._is_over(own),
            # A streak lives until a whole day has been missed.
            "streak": _streak(played, today) or _streak(played, today - 1),
            "longest_streak": max(
                (_streak(played, last) for last in played if last + 1 not in played), default=0
            ),
        }

    async def settle(self, player: str, name: str, day: str) -> None:
        goes = await self._store.dailies(player, name)
        await self._settled([go for go in goes if go.day == day], name)

    async def settle_all(self, player: str) -> None:
        for name in self._games.registry:
            by_day = defaultdict(list)
            for go in await self._store.dailies(player, name):
                by_day[go.day].append(go)
            for goes in by_day.values():
                await self._settled(goes, name)

    async def _go_here(self, goes: Sequence[DailyGo], name: str, day: date) -> DailyGo | None:
        """The one that counts at this site's puzzle of that day."""
        for go in await self._settled([go for go in goes if go.day == str(day)], name):
            if not go.imported or await self._puzzle_of(go) == as_stored(
                await self._setup(name, day)
            ):
                return go
        return None

    async def _settled(self, goes: Sequence[DailyGo], name: str) -> Sequence[DailyGo]:
        """Of one day's goes, the one that counts at each puzzle.

        Two players who are merged may each have begun the same puzzle. The first go to be finished
        stands, and the others become ordinary games that are over.
        """
        if len(goes) < 2:
            return goes
        firsts: dict[str, DailyGo] = {}
        for go in sorted(goes, key=self._precedence):
            first = firsts.setdefault(await self._puzzle_of(go), go)
            if first is not go and self._is_over(first):
                await self._games.set_aside(go.id, daily_record(name, go.day))
        return list(firsts.values())

    async def _setup(self, name: str, day: date) -> Json:
        if (setup := self._dealt.get((name, day))) is None:
            game = self._games.named(name)
            seed = hmac.digest(await self._seed(), f"{name} {day}".encode(), "sha256")
            setup = await self._games.set_up(game, game.daily, Occasion(contest=True), Random(seed))
            self._dealt.put((name, day), setup)
        return setup

    async def _puzzle_of(self, go: DailyGo) -> str:
        return as_stored((await self._games.recall(go.id)).stored.setup)

    def _precedence(self, go: DailyGo) -> tuple[bool, bool, bool, float]:
        over = self._is_over(go)
        # A file can claim any time, so it cannot take the day from a go that was finished here.
        return not over, not go.moves, go.imported, (go.ends_at or 0) if over else -go.moves

    def _is_over(self, go: DailyGo) -> bool:
        return go.ends_at is not None and go.ends_at <= self._games.clock()

    def _check_today(self, day: date) -> None:
        now = datetime.fromtimestamp(self._games.clock(), UTC)
        if not (now + EARLIEST).date() <= day <= (now + LATEST).date():
            raise Forbidden(
                t("It is not {day} anywhere just now. Check this device’s date.", day=str(day))
            )


def has_passed(day: date, now: float) -> bool:
    """In every time zone."""
    return day < (datetime.fromtimestamp(now, UTC) + EARLIEST).date()


def _streak(days: Set[int], last: int) -> int:
    length = 0
    while last - length in days:
        length += 1
    return length
