"""Help belongs to the puzzle, not to the go: a hint or an answer counts for the rest of the day."""

import hashlib

from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Clock, RecordStore

# A server does not know when a player's day begins. This covers any day from waking to bedtime.
HELP_LASTS = 18 * 60 * 60


class Help:
    def __init__(self, store: RecordStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def note(self, sitting: Sitting) -> None:
        """The game's player has had help with its present puzzle."""
        if (puzzle := _name(sitting)) and (player := sitting.stored.seats[0].player):
            now = self._clock()
            await self._store.note_help(player, puzzle, now, now - HELP_LASTS)

    async def was_had(self, sitting: Sitting) -> bool:
        if not ((puzzle := _name(sitting)) and (player := sitting.stored.seats[0].player)):
            return False
        at = await self._store.helped_at(player, puzzle)
        return at is not None and at > self._clock() - HELP_LASTS

    async def carried_into(self, new: Sitting) -> Sitting:
        """A game that is about to be stored, marked if its player has had help with it."""
        return new._replace(stored=new.stored._replace(hinted=await self.was_had(new)))


def _name(sitting: Sitting) -> str | None:
    key = sitting.puzzle_key
    return key and hashlib.sha256(f"{sitting.stored.game} {key}".encode()).hexdigest()[:16]
