"""Merges games from a player's file into their own. Nothing in the file is trusted."""

import hashlib
from collections.abc import Sequence
from typing import TypedDict

from parlour.core.play.daily import Daily
from parlour.core.play.games import Games
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import GameStore, RecordStore, Whole

# A loaded game keeps this much of its id, by which it is known again after any number of trips.
STEM = 14


class Loaded(TypedDict):
    added: int
    # The player had these already.
    known: int
    # Unfinished games whose secret stayed on the other device.
    left_out: int


class Loading:
    def __init__(self, games: Games, daily: Daily, store: GameStore, records: RecordStore) -> None:
        self._games = games
        self._daily = daily
        self._store = store
        self._records = records

    async def merge(self, player: str, brought: Sequence[Whole]) -> int:
        """How many were news. Merging the same games again adds nothing, so it can be retried."""
        held: dict[str, list[str]] = {}
        dailies_done = set()
        for line in await self._records.history(player):
            held.setdefault(line.id[:STEM], []).append(line.id)
            if line.is_over(self._games.clock()):
                dailies_done.add((line.game, line.day))
        added = 0
        for whole in brought:
            stored, twins = whole.stored, held.setdefault(whole.stored.id[:STEM], [])
            times = [move.at for move in whole.moves if stored.seats[move.seat].player]
            own = [await self._games.load(twin) for twin in twins]
            if any(_times(twin, player)[: len(times)] == times for twin in own):
                continue
            outgrown = next((twin.stored for twin in own if _begins(twin, player, times)), None)
            stored = stored._replace(id=_own_id(player, stored.id, times))
            # A daily puzzle that was finished here keeps its day, and its place among the leaders.
            if (stored.game, stored.day) in dailies_done and not (outgrown and outgrown.day):
                stored = stored._replace(day=None)
            await self._store.put(whole._replace(stored=stored), outgrown.id if outgrown else None)
            twins[:] = [stored.id, *(t for t in twins if not outgrown or t != outgrown.id)]
            added += 1
        await self._daily.settle_all(player)
        return added


def _times(sitting: Sitting, player: str) -> list[float]:
    seats = sitting.seats_of(player)
    return [move.at for move in sitting.moves if move.seat in seats]


def _begins(sitting: Sitting, player: str, times: list[float]) -> bool:
    """Whether it is the beginning of a game that went on elsewhere, and is this player's alone."""
    own, stored = _times(sitting, player), sitting.stored
    alone = stored.room is None and all(seat.player in (player, None) for seat in stored.seats)
    return alone and times[: len(own)] == own


def _own_id(player: str, brought_id: str, times: list[float]) -> str:
    """Two players may load one file, and one game may have gone on in two ways."""
    ending = hashlib.sha256(f"{player} {times}".encode()).hexdigest()
    return (brought_id[:STEM] + ending)[: len(brought_id)]
