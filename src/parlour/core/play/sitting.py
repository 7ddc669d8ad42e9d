"""One game with its seats and moves, replayed to the present."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from parlour.core.game import AnyGame, Json, Move, PlayerLevel, View, Viewer
from parlour.core.play.store import Copy, Outlook, Record, StoredGame
from parlour.core.text import Phrase, t
from parlour.refusal import Illegal

# The one action that every game has.
STOP = {"stop": True}


class SeatView(TypedDict):
    name: str | None
    computer: str | None
    mine: bool


class FinishedChapter(TypedDict):
    # From 1.
    number: int
    title: Phrase
    treat: Phrase
    # The name in the player's progress of the puzzle that this game has solved.
    puzzle: str


class GameView(View):
    """What play shows of every game. Each adds the fields of its own view."""

    id: str
    game: str
    turn: int
    revision: int
    players: list[SeatView]
    awaited: int | None
    hinted: bool
    may_hint: bool
    # The board or code that has just ended set the player's best. See `Records.with_news`.
    new_best: bool
    # Of a solved puzzle, if the player has solved all of its chapter.
    chapter: NotRequired[FinishedChapter]
    day: str | None
    room: str | None


class Sitting(NamedTuple):
    game: AnyGame
    stored: StoredGame
    state: Any
    moves: tuple[Move[Json], ...] = ()
    # Those that the store is known to hold, so that a move writes only what it changes.
    records: frozenset[Record] = frozenset()

    @classmethod
    def begin(cls, game: AnyGame, stored: StoredGame) -> "Sitting":
        return cls(game, stored, game.start(stored.setup, stored.started_at, stored.version))

    @classmethod
    def of(cls, game: AnyGame, copy: Copy) -> "Sitting":
        return cls.begin(game, copy.stored).caught_up(copy.stored, copy.moves)

    @property
    def turn(self) -> int:
        return len(self.moves)

    @property
    def moved_at(self) -> float:
        return self.moves[-1].at if self.moves else self.stored.started_at

    @property
    def may_hint(self) -> bool:
        """Not in a race, nor in a room's match."""
        return not (self.stored.sealed or self.is_rooms_match)

    @property
    def puzzle_key(self) -> str | None:
        return self.game.puzzle_key(self.state)

    @property
    def is_rooms_match(self) -> bool:
        return self.stored.room is not None and len(self.stored.seats) > 1

    def seats_of(self, player: str | None) -> list[int]:
        return [i for i, seat in enumerate(self.stored.seats) if player and seat.player == player]

    def played_by(self, player: str | None) -> list[int]:
        """Their own seats, and then those of the other people round the same device."""
        own = self.seats_of(player)
        if not (own and self.game.is_on_one_device(self.state)):
            return own
        people = (i for i, seat in enumerate(self.stored.seats) if not seat.computer)
        return list(dict.fromkeys([*own, *people]))

    def moves_of(self, seat: int) -> int:
        return sum(
            move.seat == seat and not move.by_referee and move.action != STOP for move in self.moves
        )

    def is_over(self, now: float) -> bool:
        ends_at = self.game.ends_at(self.state)
        return ends_at is not None and ends_at <= max(now, self.moved_at)

    def has_ended(self, now: float) -> bool:
        """Whether its board or code has ended, be there another to come or not."""
        return self.own_view([], now)["status"] != "playing"

    def without_secrets(self, action: Json) -> Json:
        return {k: None if k in self.game.secret_fields else v for k, v in action.items()}

    def caught_up(self, stored: StoredGame, moves: Iterable[Move[Json]]) -> "Sitting":
        state, played = self.state, list(self.moves)
        for move in moves:
            state = self._apply(state, move)
            played.append(move)
        return Sitting(self.game, stored, state, tuple(played))

    def after(self, move: Move[Json]) -> tuple["Sitting", Outlook]:
        """Judge a move. The result holds only once the store has accepted it."""
        stored = self.stored._replace(revision=self.stored.revision + 1)
        sitting = self.caught_up(stored, [move])
        outlook = sitting.outlook()
        changed = [record for record in outlook.records if record not in self.records]
        held = frozenset(outlook.records)
        return sitting._replace(records=held), outlook._replace(records=changed)

    def own_view(self, seats: Iterable[int], now: float) -> View:
        """The game's part of `view`."""
        view: View = self.game.view(self.state, Viewer(frozenset(seats), self.stored.sealed), now)
        return view

    def view(self, seats: Collection[int], now: float) -> GameView:
        stored = self.stored
        view = {
            "id": stored.id,
            "game": stored.game,
            "turn": len(self.moves),
            "revision": stored.revision,
            "players": [
                {"name": seat.name, "computer": seat.computer, "mine": number in seats}
                for number, seat in enumerate(stored.seats)
            ],
            "awaited": self.game.awaited(self.state),
            "hinted": stored.hinted,
            "may_hint": self.may_hint,
            "new_best": False,
            "day": stored.day,
            "room": stored.room,
            **self.own_view(seats, now),
        }
        return cast(GameView, view)

    def replay(self, seats: list[int], now: float) -> Iterator[GameView]:
        """The view at the start, after each move, and at the end if the clock brought it."""
        past = Sitting.begin(self.game, self.stored)
        yield past.view(seats, past.moved_at)
        for move in self.moves:
            past = past.caught_up(self.stored, [move])
            yield past.view(seats, move.at)
        if self.is_over(now) and not self.is_over(self.moved_at):
            yield self.view(seats, now)

    def outlook(self) -> Outlook:
        stored, standings = self.stored, self.game.standings(self.state)
        records: list[Record] = []
        for seat, standing in enumerate(standings):
            if not self._sets_records(seat):
                continue
            progress = {**standing.progress, **({} if stored.hinted else standing.unaided)}
            records += [Record(seat, name, n, False) for name, n in progress.items() if n]
            if standing.bests and not stored.hinted:
                bests, ranked = dict(standing.bests), standing.ranked and not stored.imported
                if stored.day and not stored.late:
                    bests[daily_record(stored.game, stored.day, stored.day_level)] = standing.score
                records += [Record(seat, name, n, True, ranked) for name, n in bests.items()]
        moves = [self.moves_of(seat) for seat in range(len(standings))]
        return Outlook(self.game.ends_at(self.state), standings, moves, records)

    def whole_outlook(self) -> Outlook:
        """With the records that a hinted game had earned before its first help."""
        stored, outlook = self.stored, self.outlook()
        if not (stored.hinted and stored.unaided_turns):
            return outlook
        unaided = Copy(stored._replace(hinted=False), self.moves[: stored.unaided_turns])
        early = Sitting.of(self.game, unaided).outlook().records
        # A hint withdraws the game's bests.
        kept = [record for record in early if not (record.best and stored.hints)]
        latest = {(record.seat, record.name): record for record in (*kept, *outlook.records)}
        return outlook._replace(records=list(latest.values()))

    def _sets_records(self, seat: int) -> bool:
        """On a shared device a player's first seat is their own, and their others are guests'."""
        own = self.seats_of(self.stored.seats[seat].player)
        return seat in (own if self.stored.version < self.game.guests_apart_since else own[:1])

    def _apply(self, state: Any, move: Move[Json]) -> Any:
        if move.action != STOP:
            return self.game.apply(state, move)
        ends_at = self.game.ends_at(state)
        if ends_at is not None and ends_at <= move.at:
            raise Illegal(t("This game is over."))
        return self.game.stop(state, move.at)


def daily_record(game: str, day: str, level: PlayerLevel | None) -> str:
    return f"daily.{game}.{day}.{level}" if level else f"daily.{game}.{day}"
