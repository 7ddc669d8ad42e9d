"""Starting games and making moves: alone, on one device, against computers or online.

Games are remembered between moves, but the memory is never trusted: a move is written only if the
stored revision is still the one it was judged on. So tabs and server processes need no locks.
"""

import asyncio
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from parlour.game import Game, Json, Move, Table
from parlour.play.recent import Recent
from parlour.play.sitting import STOP, Sitting
from parlour.play.store import Clock, GameStore, RecordStore, Seat, Step, StoredGame
from parlour.refusal import (
    Conflict,
    Forbidden,
    Illegal,
    Malformed,
    Missing,
    Refusal,
    TooLarge,
    TooMany,
    quote,
)
from parlour.text import t

MAX_MOVES = 5000
# Of an action as text. A path of every cell of the largest board fits.
MAX_ACTION = 2000
MAX_OPEN_GAMES = 500
REMEMBERED_GAMES = 5000
DAY = 24 * 60 * 60
GAME_ID = re.compile(r"[0-9a-f]{20}")
CHANCE = secrets.SystemRandom()


class Games:
    def __init__(
        self,
        registry: Mapping[str, Game[Any]],
        store: GameStore,
        records: RecordStore,
        clock: Clock,
        *,
        limited: bool = True,
    ) -> None:
        self.registry = registry
        self.clock = clock
        # Each is called after a move has been committed.
        self.watchers: list[Callable[[Sitting], None]] = []
        self._store = store
        self._records = records
        self._limited = limited
        self._recent: Recent[str, Sitting] = Recent(REMEMBERED_GAMES)

    def named(self, name: str) -> Game[Any]:
        if name not in self.registry:
            known = list(self.registry)
            raise Malformed(
                t("There is no game {name}. The games are {known}.", name=quote(name), known=known)
            )
        return self.registry[name]

    async def start(self, player: str, name: str, options: Json, seats: Sequence[Seat]) -> Json:
        game, now = self.named(name), self.clock()
        check_seats(game, seats)
        if self._limited and await self._store.count_open(player, now - DAY, now) >= MAX_OPEN_GAMES:
            raise TooMany(t("You have begun too many games today. Finish some of them first."))
        table = Table(len(seats), await self._records.records(player, best=False))
        setup = await asyncio.to_thread(game.set_up, options, table, CHANCE)
        sitting = self.lay(game, setup, seats, self.clock())
        await self.add([sitting])
        return self.show(sitting, player)

    def lay(
        self, game: Game[Any], setup: Json, seats: Sequence[Seat], now: float, **occasion: Any
    ) -> Sitting:
        """A new game, not yet stored. `occasion` sets `StoredGame`'s day, room or sealed."""
        # The time comes first, so that games now in play share the store's pages, and a commit
        # writes few of them. An id need not be secret: it opens nothing to one without a seat.
        game_id = f"{int(now) % 2**32:08x}{secrets.token_hex(6)}"
        stored = StoredGame(game_id, game.name, game.version, setup, tuple(seats), now, **occasion)
        return Sitting.begin(game, stored)

    async def add(self, sittings: Sequence[Sitting]) -> bool:
        added = await self._store.add([(sitting.stored, sitting.outlook()) for sitting in sittings])
        for sitting in sittings if added else ():
            self._remember(sitting)
        return added

    async def load(self, game_id: str) -> Sitting:
        """The game as it is stored now, replaying only the moves that are news."""
        known = self._recent.get(game_id)
        if known and known.stored.revision == await self._store.revision(game_id):
            return known
        return await self._catch_up(game_id, known)

    async def open(self, game_id: str, player: str | None) -> Sitting:
        """For a player with a seat in it; to anyone else the game does not exist."""
        sitting = await self.load(game_id)
        if not sitting.seats_of(player):
            raise no_such_game()
        return sitting

    def show(self, sitting: Sitting, player: str | None) -> Json:
        return sitting.view(sitting.seats_of(player), self.clock())

    async def move(self, game_id: str, player: str | None, turn: int, action: Json) -> Json:
        # Time spent waiting for the store is not the player's.
        arrived = self.clock()
        sitting = self._recent.get(game_id)
        if sitting is None or turn > sitting.turn:
            sitting = await self._catch_up(game_id, sitting)
        if turn == sitting.turn:
            try:
                if moved := await self._move_as(sitting, player, action, arrived):
                    return self.show(moved, player)
            except (Illegal, Missing):
                pass  # The remembered game may be out of date, so judge it again on the stored one.
        while True:
            sitting = await self.open(game_id, player)
            if turn != sitting.turn:
                _check_repeat(sitting, player, turn, action)
                return self.show(sitting, player)
            if moved := await self._move_as(sitting, player, action, arrived):
                return self.show(moved, player)

    async def commit(
        self, sitting: Sitting, seat: int, action: Json, now: float, *, referee: bool = False
    ) -> Sitting | None:
        """Judge and store a seat's move. None if the game had changed meanwhile."""
        drawn = sitting.game.draw(sitting.state, action, CHANCE)
        # The machine's clock may be set back; a game's never runs backwards.
        move = Move(seat, action, max(now, sitting.moved_at), drawn, referee)
        after, outlook = sitting.after(move)
        if sitting.turn >= MAX_MOVES and not after.is_over(now):
            raise Illegal(
                t("A game can have at most {limit} moves. You can still end it.", limit=MAX_MOVES)
            )
        if len(str(action)) > MAX_ACTION:
            raise TooLarge(t("A move can be at most {limit} characters long.", limit=MAX_ACTION))
        if not await self._store.append(Step(sitting.stored, sitting.turn, move, outlook)):
            return None
        self._remember(after)
        for watcher in self.watchers:
            watcher(after)
        return after

    async def stop(self, game_id: str) -> Sitting:
        """End a game where it stands, as its referee."""
        while not (sitting := await self.load(game_id)).is_over(now := self.clock()):
            await self.commit(sitting, 0, STOP, now, referee=True)
        return sitting

    async def set_aside(self, game_id: str, record: str) -> None:
        await self._store.set_aside(game_id, record)
        await self.stop(game_id)

    async def replay(self, game_id: str, player: str | None) -> list[Json]:
        sitting = await self.open(game_id, player)
        if self.show(sitting, player)["status"] == "playing":
            raise Conflict(t("A game can be replayed once its board or code has ended."))
        return await asyncio.to_thread(list, sitting.replay(sitting.seats_of(player), self.clock()))

    async def recall(self, game_id: str) -> Sitting:
        """The game as this process last saw it, which may be out of date."""
        return self._recent.get(game_id) or await self._catch_up(game_id, None)

    async def mark_hinted(self, sitting: Sitting) -> None:
        if not sitting.stored.hinted:
            await self._store.mark_hinted(sitting.stored.id)

    async def mark_seen(self, player: str) -> None:
        await self._store.mark_seen(player, self.clock())

    async def _catch_up(self, game_id: str, known: Sitting | None) -> Sitting:
        turn = known.turn if known else 0
        found = GAME_ID.fullmatch(game_id) and await self._store.load(game_id, turn)
        if not found:
            self._recent.forget(game_id)
            raise no_such_game()
        stored, moves = found
        sitting = (known or Sitting.begin(self._game_of(stored), stored)).caught_up(stored, moves)
        self._remember(sitting)
        return sitting

    async def _move_as(
        self, sitting: Sitting, player: str | None, action: Json, now: float
    ) -> Sitting | None:
        seats = sitting.seats_of(player)
        if not seats:
            raise no_such_game()
        if action == STOP and sitting.stored.room and len(sitting.stored.seats) > 1:
            raise Forbidden(t("Only the host of the room can do this."))
        awaited = sitting.game.awaited(sitting.state)
        seat = awaited if awaited is not None and awaited in seats else seats[0]
        return await self.commit(sitting, seat, action, now)

    def _game_of(self, stored: StoredGame) -> Game[Any]:
        game = self.registry.get(stored.game)
        if game is None or stored.version > game.version:
            raise Refusal(t("This game was saved by a newer Parlour. Update Parlour to open it."))
        return game

    def _remember(self, sitting: Sitting) -> None:
        known = self._recent.get(sitting.stored.id)
        if known is None or known.stored.revision <= sitting.stored.revision:
            self._recent.put(sitting.stored.id, sitting)


def no_such_game() -> Missing:
    return Missing(t("There is no such game, or you have no seat in it."))


def check_seats(game: Game[Any], seats: Sequence[Seat]) -> None:
    if len(seats) not in game.seats:
        raise Malformed(
            t(
                "The number of players in {game} must be from {least} to {most}.",
                game=game.title,
                least=game.seats[0],
                most=game.seats[-1],
            )
        )
    if all(seat.computer for seat in seats):
        raise Malformed(t("At least one player must be a person."))
    if game.adviser is None and any(seat.computer for seat in seats):
        raise Malformed(t("The computer cannot play this game."))


def _check_repeat(sitting: Sitting, player: str | None, turn: int, action: Json) -> None:
    """A move out of turn is welcome only as the player's own earlier move, sent again."""
    public = sitting.without_secrets
    earlier = sitting.moves[turn] if 0 <= turn < sitting.turn else None
    own = earlier and earlier.seat in sitting.seats_of(player)
    if not (earlier and own and public(earlier.action) == public(action)):
        raise Conflict(
            t(
                "That move was for turn {turn}, but the game is at turn {current}.",
                turn=turn,
                current=sitting.turn,
            )
        )
