"""Help belongs to the puzzle, not to the go: a hint or an answer counts for the rest of the day."""

import hashlib
from collections.abc import Mapping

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
            await self.bring(player, {puzzle: self._clock()})

    async def bring(self, player: str, had: Mapping[str, float]) -> None:
        if lately := self._lately(had):
            await self._store.note_help(player, lately, self._clock() - HELP_LASTS)

    async def had_by(self, player: str) -> dict[str, float]:
        """When, by puzzle."""
        return self._lately(await self._store.help_had(player))

    async def was_had(self, sitting: Sitting) -> bool:
        puzzle, player = _name(sitting), sitting.stored.seats[0].player
        return bool(puzzle and player and puzzle in await self.had_by(player))

    async def carried_into(self, new: Sitting) -> Sitting:
        """A game that is about to be stored, marked if its player has had help with it."""
        return new._replace(stored=new.stored._replace(hinted=await self.was_had(new)))

    def _lately(self, had: Mapping[str, float]) -> dict[str, float]:
        return {puzzle: at for puzzle, at in had.items() if at > self._clock() - HELP_LASTS}


def _name(sitting: Sitting) -> str | None:
    key = sitting.puzzle_key
    return key and hashlib.sha256(f"{sitting.stored.game} {key}".encode()).hexdigest()[:16]
