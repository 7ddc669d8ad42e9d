"""Beginning a game of one's own, going on with an unfinished one, or trying an ended one again."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from parlour.core.game import AnyGame, Json
from parlour.core.play.games import DAY, Games, check_seats
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import GameStore, Seat, as_stored
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.refusal import Conflict, Illegal, Malformed, TooMany

MAX_OPEN_GAMES = 500
TICKET = re.compile(r"[0-9a-f]{16,64}")


class Starts:
    """However often a player asks with one ticket, one game is made."""

    def __init__(self, games: Games, store: GameStore, *, limited: bool) -> None:
        self._games = games
        self._store = store
        self._limited = limited

    async def start(
        self,
        player: str,
        name: str,
        options: Json,
        seats: Sequence[Seat],
        ticket: str | None = None,
        *,
        carry_on: bool = False,
    ) -> Sitting:
        game = self._games.named(name)
        check_seats(game, seats)
        chosen = read(game.options, options)

        def fits(begun: Sitting) -> bool:
            return begun.stored.seats == tuple(seats) and game.continues(begun.state, chosen)

        if carry_on and (begun := await self._unfinished(player, game, fits)):
            return begun
        await self._check_limit(player)
        one_device = len({seat.player for seat in seats if not seat.computer}) > 1
        alone = await self._games.occasion_of(player, game)
        occasion = replace(alone, seats=len(seats), one_device=one_device)
        setup = await self._games.set_up(game, chosen, occasion)
        return await self._begin(player, game, setup, seats, ticket)

    async def again(
        self, player: str, game_id: str, options: Json, ticket: str | None = None
    ) -> Sitting:
        """Another go at a game's last board or code, or the one that is already under way."""
        ended = await self._games.open(game_id, player)
        game, now = ended.game, self._games.clock()
        if ended.stored.sealed or not ended.has_ended(now):
            raise Conflict(t("A game can be tried again once everybody has finished it."))
        occasion = await self._games.occasion_of(player, game)
        setup = game.again(ended.state, read(game.options, options), occasion)
        if setup is None:
            raise Illegal(t("This game cannot be tried again. Start a new one."))

        def fits(begun: Sitting) -> bool:
            same = as_stored(begun.stored.setup) == as_stored(setup)
            return same and begun.stored.id != game_id and begun.puzzle_key == ended.puzzle_key

        if begun := await self._unfinished(player, game, fits):
            return begun
        await self._check_limit(player)
        return await self._begin(player, game, setup, [Seat(player)], ticket)

    async def _unfinished(
        self, player: str, game: AnyGame, fits: Callable[[Sitting], bool]
    ) -> Sitting | None:
        """A daily puzzle and a room's game each have a way back of their own."""
        async for sitting in self._games.unfinished(player, game):
            is_own = sitting.seats_of(player) and not (sitting.stored.day or sitting.stored.room)
            if is_own and fits(sitting):
                return sitting
        return None

    async def _check_limit(self, player: str) -> None:
        now = self._games.clock()
        if self._limited and await self._store.count_open(player, now - DAY, now) >= MAX_OPEN_GAMES:
            raise TooMany(t("You have begun too many games today. Finish some of them first."))

    async def _begin(
        self, player: str, game: AnyGame, setup: Json, seats: Sequence[Seat], ticket: str | None
    ) -> Sitting:
        game_id = None if ticket is None else _ticketed_id(player, ticket)
        laid = self._games.lay(game, setup, seats, self._games.clock(), game_id)
        sitting = await self._games.help.carried_into(laid)
        if await self._games.add([sitting]):
            return sitting
        return await self._games.open(sitting.stored.id, player)


def _ticketed_id(player: str, ticket: str) -> str:
    """A page's ticket starts with the time, as every id does. The rest is this player's alone."""
    if not TICKET.fullmatch(ticket):
        raise Malformed(t("A ticket is 16 to 64 hexadecimal digits, in lower case."))
    return ticket[:8] + hashlib.sha256(f"{player} {ticket}".encode()).hexdigest()[:12]
