"""The one merge of games. Loading a file and joining two players both use it.

It is a union. Doing it twice changes nothing, its order does not matter, and no copy gives way to
one that knows less.
"""

import asyncio
import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from parlour.core.play.daily import Daily
from parlour.core.play.games import MAX_ATTEMPTS, Games, game_of
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Merged, StoredGame, Stores
from parlour.refusal import changed_meanwhile

# Every copy of a game keeps this much of its id. The rest is the copy's own, because two players
# of one server may load the same file.
STEM = 14
# One game may have gone on in several ways, on as many devices. Each way is kept.
MAX_WAYS = 20

# What all copies of a game have in common, on every host.
Stamp = tuple[str, float]


def stamp_of(game_id: str, started_at: float) -> Stamp:
    return game_id[:STEM], started_at


def stays_where_it_began(sitting: Sitting, now: float) -> bool:
    """An unfinished game that no copy could stand in for, such as one with a friend's code."""
    stored, secret = sitting.stored, sitting.game.secret_fields
    own_moves = (move for move in sitting.moves if not stored.seats[move.seat].computer)
    has_hidden = any(secret & move.action.keys() for move in own_moves)
    is_shared = stored.room or sitting.game.is_on_one_device(sitting.state)
    return not sitting.is_over(now) and bool(is_shared or stored.day or has_hidden)


class Merging:
    def __init__(self, games: Games, daily: Daily, stores: Stores) -> None:
        self._games = games
        self._daily = daily
        self._store = stores.games
        self._players = stores.players

    async def ids_by_stamp(self, player: str) -> dict[Stamp, list[str]]:
        held = defaultdict(list)
        for game_id, started_at in await self._store.listed(player):
            held[stamp_of(game_id, started_at)].append(game_id)
        return held

    async def merge(self, player: str, brought: Iterable[Sequence[Copy]] = ()) -> int:
        """How many of the brought games were news. They come a few at a time.

        The copies that the player holds already, as after a join, become one too.
        """
        held, added = await self.ids_by_stamp(player), 0
        own = {player, *await self._players.passes(player)}

        async def merge_some(copies: Sequence[Copy], stamps: Collection[Stamp]) -> int:
            nonlocal held
            for attempt in range(MAX_ATTEMPTS):
                twins = await self._store.copies([i for s in stamps for i in held.get(s, ())])
                union = _Union(self._games, player, own, attempt)
                changes = await union.of(twins, copies)
                if not changes or await self._store.merge(changes):
                    break
                # A game has been played on meanwhile, or the same file is being loaded twice.
                held = await self.ids_by_stamp(player)
            else:
                raise changed_meanwhile()
            for stored, _, replaces in changes:
                ids = held[stamp_of(stored.id, stored.started_at)]
                ids[:] = {*ids, stored.id} - {each.id for each in replaces}
            return union.news

        for copies in brought:
            added += await merge_some(copies, {_stamp(copy) for copy in copies})
        for stamp in [stamp for stamp, ids in held.items() if len(ids) > 1]:
            await merge_some((), [stamp])
        await self._daily.settle_all(player)
        return added


class _Union:
    """Works out what the store has to change."""

    def __init__(self, games: Games, player: str, own: Collection[str], attempt: int) -> None:
        self._games = games
        self._player = player
        self._own = own
        self._attempt = attempt
        self.news = 0

    async def of(self, held: Sequence[Copy], brought: Sequence[Copy]) -> list[Merged]:
        twins, changes = defaultdict(list), list[Merged]()
        for copy in (*held, *brought):
            twins[_stamp(copy)].append(copy)
        for copies in twins.values():
            changes += filter(None, map(self._merged, self._ways(copies)))
            await asyncio.sleep(0)
        return changes

    def _ways(self, copies: Sequence[Copy]) -> list[list[Copy]]:
        """The first copy of each way has all the moves of the others."""
        ways: list[list[Copy]] = []
        for copy in sorted(copies, key=self._knowledge, reverse=True):
            way = next((way for way in ways if self._covers(way[0], copy)), None)
            if way and not self._is_fixed(copy):
                way.append(copy)
            elif len(ways) < MAX_WAYS or _is_held(copy):
                ways.append([copy])
        return ways

    def _merged(self, way: Sequence[Copy]) -> Merged | None:
        first, *others = way
        gone = [copy.stored for copy in others if _is_held(copy)]
        stored = first.stored if self._is_fixed(first) else _with_all_marks(way)
        if _is_held(first) and stored == first.stored:
            return Merged(stored, None, gone) if gone else None
        self.news += not all(map(_is_held, way))
        outlook = first.outlook
        if stored != first.stored or outlook is None:
            outlook = self._sitting(first._replace(stored=stored)).whole_outlook()
        stored = stored._replace(id=self._own_id(stored, first))
        replaces = [first.stored, *gone] if _is_held(first) else gone
        return Merged(stored, Copy(stored, first.moves, outlook), replaces)

    def _covers(self, copy: Copy, other: Copy) -> bool:
        return copy.stored.game == other.stored.game and self._trail(other) <= self._trail(copy)

    def _trail(self, copy: Copy) -> Counter[float]:
        """When the player moved. A copy that was rebuilt from a view knows no other times."""
        seats = copy.stored.seats
        return Counter(move.at for move in copy.moves if seats[move.seat].player in self._own)

    def _knowledge(self, copy: Copy) -> tuple[int, int, bool, bool, bool]:
        stored, moves = copy.stored, self._trail(copy).total()
        return moves, len(copy.moves), not stored.imported, _is_held(copy), bool(stored.room)

    def _is_fixed(self, copy: Copy) -> bool:
        """It is somebody else's too, is the one go at a daily puzzle, or holds a hidden code."""
        if not _is_held(copy):
            return False
        stored = copy.stored
        if stored.day and not stored.imported:
            return True
        if stored.room or any(seat.player not in (self._player, None) for seat in stored.seats):
            return True
        is_match = len(stored.seats) > 1
        return is_match and stays_where_it_began(self._sitting(copy), self._games.clock())

    def _sitting(self, copy: Copy) -> Sitting:
        return Sitting.of(game_of(self._games.registry, copy.stored), copy)

    def _own_id(self, stored: StoredGame, copy: Copy) -> str:
        """The same for two loads at once, so that only one of them can store it."""
        marks = stored.hinted, stored.hints, stored.unaided_turns, stored.day
        played = stored.game, stored.started_at, stored.seats, [move.at for move in copy.moves]
        about = self._player, played, marks, self._attempt
        return (stored.id[:STEM] + hashlib.sha256(str(about).encode()).hexdigest())[:20]


def _with_all_marks(way: Sequence[Copy]) -> StoredGame:
    """Help that was had in any copy was had in the game."""
    stored = way[0].stored
    hinted = [copy.stored for copy in way if copy.stored.hinted]
    return stored._replace(
        hinted=bool(hinted),
        hints=max(copy.stored.hints for copy in way),
        unaided_turns=min((each.unaided_turns for each in hinted), default=stored.unaided_turns),
    )


def _stamp(copy: Copy) -> Stamp:
    return stamp_of(copy.stored.id, copy.stored.started_at)


def _is_held(copy: Copy) -> bool:
    return copy.outlook is None
