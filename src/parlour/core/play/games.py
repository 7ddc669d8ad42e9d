"""Starting games and making moves: alone, on one device, against computers or online.

Games are remembered between moves, but the memory is never trusted: a move is written only if the
stored revision is still the one it was judged on. So tabs and server processes need no locks.
"""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from parlour.core.game import AnyGame, Json, Move, Occasion, PlayerLevel
from parlour.core.play import levels
from parlour.core.play.help import Help
from parlour.core.play.recent import Recent
from parlour.core.play.runner import Runner
from parlour.core.play.sitting import STOP, GameView, Sitting
from parlour.core.play.store import Clock, Judged, Seat, StoredGame, Stores
from parlour.core.shapes import one_of, read
from parlour.core.text import t
from parlour.refusal import (
    Conflict,
    Forbidden,
    Illegal,
    Malformed,
    Missing,
    Newer,
    TooLarge,
    quote,
)

MAX_MOVES = 5000
# Of an action as text. A path of every cell of the largest board fits.
MAX_ACTION = 2000
REMEMBERED_GAMES = 5000
# At a write that others can get in the way of. It also fails if its player has been deleted.
MAX_ATTEMPTS = 8
RECENT_GAMES = 20
# How far back in a player's history an unfinished game is looked for.
SEARCHED_GAMES = 100
DEALING_SECONDS = 0.1
DAY = 24 * 60 * 60
GAME_DIGITS = 20
GAME_ID = re.compile(f"[0-9a-f]{{{GAME_DIGITS}}}")
CHANCE = secrets.SystemRandom()


class Games:
    def __init__(
        self,
        registry: Mapping[str, AnyGame],
        stores: Stores,
        clock: Clock,
        runner: Runner,
    ) -> None:
        self.registry = registry
        self.clock = clock
        self.runner = runner
        self.help = Help(stores.records, clock)
        # Each is called after a move has been committed.
        self.watchers: list[Callable[[Sitting], None]] = []
        # Says whether a player may look into a game without a seat in it, as a teacher may.
        self.oversees: Callable[[Sitting, str], Awaitable[bool]] | None = None
        # Finds a game that is not stored, but that a player may look into, such as one handed in.
        self.lends: Callable[[str, str], Awaitable[Sitting | None]] | None = None
        # Says whether the room of that code has rounds to come, or homework that is still open.
        self.takes_goes: Callable[[str], Awaitable[bool]] | None = None
        self._store = stores.games
        self._records = stores.records
        self._players = stores.players
        self._recent: Recent[str, Sitting] = Recent(REMEMBERED_GAMES)

    def named(self, name: str) -> AnyGame:
        if name not in self.registry:
            known = list(self.registry)
            raise Malformed(
                t("There is no game {name}. The games are {known}.", name=quote(name), known=known)
            )
        return self.registry[name]

    async def level_of(self, player: str | None) -> PlayerLevel | None:
        return await levels.level_of(self._players, player)

    async def occasion_of(self, player: str | None, game: AnyGame) -> Occasion:
        """Of a game that this player might begin alone."""
        if player is None:
            return Occasion()
        latest = await self._records.history(player, RECENT_GAMES, game=game.name)
        progress = await self._records.records(player, best=False)
        if game.lacks_progress(progress):
            await self._recount(player, game)
            progress = await self._records.records(player, best=False)
        return Occasion(
            progress=progress,
            recent=[
                {**played.summary, "hinted": played.hinted, "day": played.day} for played in latest
            ],
            player_level=await self.level_of(player),
        )

    async def unfinished(self, player: str, game: AnyGame) -> AsyncIterator[Sitting]:
        """Newest first."""
        for line in await self._records.history(player, SEARCHED_GAMES, game=game.name):
            if not line.is_over(self.clock()):
                with suppress(Missing, Newer):
                    yield await self.load(line.id)

    async def set_up(
        self, game: AnyGame, options: object, occasion: Occasion, chance: Random | None = None
    ) -> Json:
        """`options` have been read as `game.options`."""
        work = partial(game.set_up, options, occasion)
        return await self._deal(work, chance, slow=game.sets_up_slowly(options))

    def lay(
        self,
        game: AnyGame,
        setup: Json,
        seats: Sequence[Seat],
        now: float,
        game_id: str | None = None,
        **marks: Any,
    ) -> Sitting:
        """A new game, not yet stored. `marks` set the rest of `StoredGame`."""
        # The time comes first, so that games now in play share the store's pages, and a commit
        # writes few of them. An id need not be secret: it opens nothing to one without a seat.
        game_id = game_id or f"{int(now) % 2**32:08x}{secrets.token_hex(6)}"
        stored = StoredGame(game_id, game.name, game.version, setup, tuple(seats), now, **marks)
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

    async def sitter(self, game_id: str, player: str | None) -> str | None:
        """Who this player is in that game: themselves, unless one of their passes has the seat."""
        try:
            if player is None or (await self.recall(game_id)).seats_of(player):
                return player
            seated = {seat.player for seat in (await self.load(game_id)).stored.seats}
        except Missing:
            return player
        passes = await self._players.passes(player)
        return next((held for held in passes if held in seated), player)

    async def open(self, game_id: str, player: str | None) -> Sitting:
        """For a player with a seat in it; to anyone else the game does not exist."""
        sitting = await self.load(game_id)
        if not sitting.seats_of(player):
            raise no_such_game()
        return sitting

    async def read(self, game_id: str, player: str | None) -> tuple[Sitting, list[int]]:
        """Like `open`, with the seats to see it from. One who oversees it sees it as its player."""
        try:
            sitting = await self.load(game_id)
        except Missing:
            lends = GAME_ID.fullmatch(game_id) and self.lends
            if player and lends and (lent := await lends(game_id, player)):
                return lent, [0]
            raise
        if seats := sitting.played_by(player):
            return sitting, seats
        if player and self.oversees and await self.oversees(sitting, player):
            return sitting, [0]
        raise no_such_game()

    def show(self, sitting: Sitting, player: str | None) -> GameView:
        return sitting.view(sitting.played_by(player), self.clock())

    async def move(self, game_id: str, player: str | None, turn: int, action: Json) -> GameView:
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
        if len(str(action)) > MAX_ACTION:
            raise TooLarge(t("A move can be at most {limit} characters long.", limit=MAX_ACTION))
        game, state, action = sitting.game, sitting.state, read_action(sitting.game, action)
        draw = partial(game.draw, state, action)
        drawn = await self._deal(draw, None, slow=game.draws_slowly(state, action))
        # The machine's clock may be set back; a game's never runs backwards.
        move = Move(seat, action, max(now, sitting.moved_at), drawn, referee)
        after, outlook = sitting.after(move)
        if sitting.turn >= MAX_MOVES and not after.is_over(now):
            raise Illegal(
                t("A game can have at most {limit} moves. You can still end it.", limit=MAX_MOVES)
            )
        if await self._comes_to_help(sitting, after):
            await self._store.mark_helped(sitting.stored.id, sitting.turn)
            return None
        if sitting.may_hint and game.shows_answer(after.state):
            await self.note_help(after)
        if not await self._store.append(Judged(sitting.stored, sitting.turn, move, outlook)):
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

    async def replay(self, game_id: str, player: str | None) -> list[GameView]:
        (sitting, seats), now = await self.read(game_id, player), self.clock()
        if sitting.seats_of(player) and not sitting.has_ended(now):
            raise Conflict(t("A game can be replayed once its board or code has ended."))
        views = []
        for view in sitting.replay(seats, now):
            views.append(view)
            # A game may have thousands of moves, and other players' must not wait for them.
            await asyncio.sleep(0)
        return views

    async def recall(self, game_id: str) -> Sitting:
        """The game as this process last saw it, which may be out of date."""
        return self._recent.get(game_id) or await self._catch_up(game_id, None)

    async def mark_hinted(self, sitting: Sitting) -> None:
        await self._store.mark_hinted(sitting.stored.id, sitting.turn)
        await self.note_help(sitting)

    async def note_help(self, sitting: Sitting) -> None:
        """It counts in the player's later goes at the puzzle, and in those that are under way."""
        await self.help.note(sitting)
        key, player = sitting.puzzle_key, sitting.stored.seats[0].player
        if not (key and player):
            return
        # A holder's games include those of their pass.
        for whose in await self._players.holders(player) or [player]:
            async for go in self.unfinished(whose, sitting.game):
                is_another = go.puzzle_key == key and go.stored.id != sitting.stored.id
                if is_another and not (go.stored.hinted or go.has_ended(self.clock())):
                    await self._store.mark_helped(go.stored.id, go.turn)

    async def _recount(self, player: str, game: AnyGame) -> None:
        """Stored progress is only a cache, so what it lacks can be had from the moves."""
        for line in await self._records.history(player, game=game.name):
            with suppress(Missing, Newer):
                sitting = await self.load(line.id)
                progress = [each for each in sitting.whole_outlook().records if not each.best]
                await self._store.add_records(sitting.stored, progress)

    async def _comes_to_help(self, before: Sitting, after: Sitting) -> bool:
        """Whether a move begins a go, such as the next board, at a puzzle that had help."""
        awaited = before.game.awaited
        goes_on = awaited(before.state) is None and awaited(after.state) is not None
        # A race's games are dealt all at once, so each is looked at only when it is first played.
        begins = goes_on or (before.stored.sealed and before.turn == 0)
        return begins and not before.stored.hinted and await self.help.was_had(after)

    async def _deal(
        self, work: Callable[[Random], Json], chance: Random | None, *, slow: bool
    ) -> Json:
        if not slow:
            return work(chance or CHANCE)
        # The system's own chance cannot be sent to another process.
        portable = chance or Random(CHANCE.getrandbits(256))
        return await self.runner.run(partial(work, portable), DEALING_SECONDS)

    async def _catch_up(self, game_id: str, known: Sitting | None) -> Sitting:
        turn = known.turn if known else 0
        found = GAME_ID.fullmatch(game_id) and await self._store.load(game_id, turn)
        if not found:
            self._recent.forget(game_id)
            raise no_such_game()
        stored, moves = found
        begun = known or Sitting.begin(game_of(self.registry, stored), stored)
        sitting = begun.caught_up(stored, moves)
        self._remember(sitting)
        return sitting

    async def _move_as(
        self, sitting: Sitting, player: str | None, action: Json, now: float
    ) -> Sitting | None:
        seats = sitting.played_by(player)
        if not seats:
            raise no_such_game()
        if action == STOP and sitting.is_rooms_match:
            raise Forbidden(t("Only the host of the room can do this."))
        awaited = sitting.game.awaited(sitting.state)
        seat = awaited if awaited is not None and awaited in seats else seats[0]
        return await self.commit(sitting, seat, action, now)

    def _remember(self, sitting: Sitting) -> None:
        known = self._recent.get(sitting.stored.id)
        if known is None or known.stored.revision <= sitting.stored.revision:
            self._recent.put(sitting.stored.id, sitting)


def game_of(registry: Mapping[str, AnyGame], stored: StoredGame) -> AnyGame:
    game = registry.get(stored.game)
    if game is None or stored.version > game.version:
        raise Newer(t("This game was saved by a newer Parlour. Update Parlour to open it."))
    return game


def no_such_game() -> Missing:
    return Missing(t("There is no such game, or you have no seat in it."))


def check_seats(game: AnyGame, seats: Sequence[Seat]) -> None:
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
    for strength in (seat.computer for seat in seats if seat.computer is not None):
        if not game.strengths:
            raise Malformed(t("The computer cannot play this game."))
        one_of(game.strengths, strength, "computer")


def read_action(game: AnyGame, given: Json) -> Json:
    if given.get("stop") is True and len(given) == 1:
        return STOP
    action: Json = read(game.action, given)
    if len(action) != 1:
        kinds = [*game.action.__annotations__, *STOP]
        raise Malformed(t("A move has exactly one of {kinds}.", kinds=kinds))
    return action


def _check_repeat(sitting: Sitting, player: str | None, turn: int, action: Json) -> None:
    """A move out of turn is welcome only as the player's own earlier move, sent again."""
    public = sitting.without_secrets
    earlier = sitting.moves[turn] if 0 <= turn < sitting.turn else None
    own = earlier and earlier.seat in sitting.played_by(player)
    if not (earlier and own and public(earlier.action) == public(action)):
        raise Conflict(
            t(
                "That move was for turn {turn}, but the game is at turn {current}.",
                turn=turn,
                current=sitting.turn,
            )
        )
