"""What happens in a room with nobody asking: rounds close, and computers move.

No server remembers what is due. Each move and each look at a room prompts the referee, who works it
out from the store; so after a restart the first look sets play going again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from parlour.core.play.coaching import Coaching
from parlour.core.play.games import Games
from parlour.core.play.sitting import Sitting
from parlour.refusal import Illegal, Missing, Refusal

# Long enough for people to follow a computer's moves.
COMPUTER_PAUSE = 0.9
# A race is checked this often at most, however many finish at once.
SETTLING_PAUSE = 0.05

log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self, games: Games, coaching: Coaching, settle: Callable[[str], Awaitable[object]]
    ) -> None:
        """`settle` closes the round of the room with that code, if it is played out."""
        self._games = games
        self._coaching = coaching
        self._settle = settle
        self._running: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()

    def prompt(self, sitting: Sitting) -> None:
        code, game_id = sitting.stored.room, sitting.stored.id
        if code is None:
            return
        if sitting.is_over(self._games.clock()):
            self._soon(code, lambda: self._check(code))
        elif _plays_itself(sitting):
            self._soon(game_id, lambda: self._move_for_computer(game_id))

    async def forfeit(self, sitting: Sitting) -> None:
        """Move for whoever is awaited, unless they move first or the game is over."""
        game, state, now = sitting.game, sitting.state, self._games.clock()
        with suppress(Illegal):
            seat = game.awaited(state) or 0
            await self._games.commit(sitting, seat, game.forfeit(state), now, referee=True)

    async def call_time(self, game_ids: Iterable[str]) -> None:
        """End these games where they stand."""

        async def stop(game_id: str) -> None:
            with suppress(Missing):
                await self._games.stop(game_id)

        await asyncio.gather(*map(stop, game_ids))

    def stop(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _check(self, code: str) -> None:
        await self._settle(code)
        await asyncio.sleep(SETTLING_PAUSE)

    async def _move_for_computer(self, game_id: str) -> None:
        turn = (await self._games.load(game_id)).turn
        await asyncio.sleep(COMPUTER_PAUSE)
        sitting = await self._games.load(game_id)
        if sitting.turn != turn or not _plays_itself(sitting):
            return
        if sitting.game.awaited(sitting.state) is None:
            await self.forfeit(sitting)
        else:
            await self._coaching.let_computer_move(sitting, turn)

    def _soon(self, key: str, work: Callable[[], Awaitable[None]]) -> None:
        """Prompts that come while the work runs make it run once more."""

        async def run() -> None:
            try:
                while key in self._wanted:
                    self._wanted.remove(key)
                    try:
                        await work()
                    except Refusal as refusal:
                        log.info("The referee waits for the next prompt: %s", refusal)
            finally:
                del self._running[key]

        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(run())


def _plays_itself(sitting: Sitting) -> bool:
    """A computer is awaited, or any seat may move and only computers are left."""
    seats, awaited = sitting.stored.seats, sitting.game.awaited(sitting.state)
    return (
        all(seat.computer for seat in seats) if awaited is None else bool(seats[awaited].computer)
    )
