"""The daily puzzle: one for each game and date, the same for a site's players of one level."""

import hmac
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence, Set
from datetime import UTC, date, datetime, timedelta
from random import Random
from typing import TypedDict

from parlour.core.game import Json, Occasion, PlayerLevel
from parlour.core.play.games import MAX_ATTEMPTS, Games
from parlour.core.play.recent import Recent
from parlour.core.play.sitting import GameView, daily_record
from parlour.core.play.store import DailyGo, RecordStore, Seat, as_stored
from parlour.core.text import t
from parlour.refusal import Forbidden, changed_meanwhile

# The time zones furthest behind and ahead of UTC.
EARLIEST, LATEST = timedelta(hours=-12), timedelta(hours=14)
REMEMBERED_PUZZLES = 64
# How far back an earlier day's puzzle can be played.
EARLIER = timedelta(days=400)

DailySeed = Callable[[], Awaitable[bytes]]


class DailyStanding(TypedDict):
    game_id: str | None
    finished: bool
    streak: int
    longest_streak: int


class DailyDay(TypedDict):
    day: str
    finished: bool
    # It was played as an earlier day's.
    late: bool


class Daily:
    def __init__(self, games: Games, store: RecordStore, seed: DailySeed) -> None:
        self._seed = seed
        self._games = games
        self._store = store
        self._dealt: Recent[tuple[str, date, PlayerLevel | None], Json] = Recent(REMEMBERED_PUZZLES)

    async def open(
        self, player: str, name: str, day: date, level: PlayerLevel | None, *, late: bool = False
    ) -> GameView:
        """The player's one game of that day, at whatever level. It is begun now if need be."""
        game = self._games.named(name)
        level = level if level in game.other_dailies else None
        for _ in range(MAX_ATTEMPTS):
            if go := await self._go_here(await self._store.dailies(player, name), name, day):
                return self._games.show(await self._games.open(go.id, player), player)
            self._check_day(day, late=late)
            setup, now = await self._setup(name, day, level), self._games.clock()
            sitting = self._games.lay(
                game, setup, [Seat(player)], now, day=str(day), day_level=level, late=late
            )
            await self._games.add([await self._games.help.carried_into(sitting)])
        raise changed_meanwhile()

    async def standing(self, player: str | None, name: str, day: date) -> DailyStanding:
        """Another site's puzzle counts towards the streak, but is not this site's of that day."""
        self._games.named(name)
        goes = await self._store.dailies(player, name) if player else []
        own = await self._go_here(goes, name, day)
        done = (go for go in goes if go.moves and self._is_over(go) and not go.late)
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

    async def days(self, player: str | None, name: str) -> list[DailyDay]:
        self._games.named(name)
        goes = await self._store.dailies(player, name) if player else []
        firsts = {go.day: go for go in sorted(goes, key=self._precedence, reverse=True)}
        return [
            DailyDay(day=day, finished=self._is_over(go), late=go.late)
            for day, go in sorted(firsts.items())
        ]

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
                await self._setup(name, day, go.day_level)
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
                await self._games.set_aside(go.id, daily_record(name, go.day, go.day_level))
        return list(firsts.values())

    async def _setup(self, name: str, day: date, level: PlayerLevel | None) -> Json:
        if (setup := self._dealt.get((name, day, level))) is None:
            game, about = self._games.named(name), f"{name} {day} {level or ''}".strip()
            options = game.other_dailies.get(level, game.daily) if level else game.daily
            seed = hmac.digest(await self._seed(), about.encode(), "sha256")
            setup = await self._games.set_up(game, options, Occasion(contest=True), Random(seed))
            self._dealt.put((name, day, level), setup)
        return setup

    async def _puzzle_of(self, go: DailyGo) -> str:
        return as_stored((await self._games.recall(go.id)).stored.setup)

    def _precedence(self, go: DailyGo) -> tuple[bool, bool, bool, bool, float]:
        over = self._is_over(go)
        # A file can claim any time, so it cannot take the day from a go that was finished here.
        first = (go.ends_at or 0) if over else -go.moves
        return not over, not go.moves, go.late, go.imported, first

    def _is_over(self, go: DailyGo) -> bool:
        return go.ends_at is not None and go.ends_at <= self._games.clock()

    def _check_day(self, day: date, *, late: bool) -> None:
        now = datetime.fromtimestamp(self._games.clock(), UTC)
        if late and day < (now - EARLIER).date():
            raise Forbidden(t("That day is more than {days} days ago.", days=EARLIER.days))
        if day > (now + LATEST).date() or (not late and day < (now + EARLIEST).date()):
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
