"""One game with its seats and moves, replayed to the present."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from parlour.game import Game, Json, Move, Viewer
from parlour.play.store import Outlook, Record, StoredGame
from parlour.refusal import Illegal
from parlour.text import t

# The one action that every game has.
STOP = {"stop": True}


class Sitting(NamedTuple):
    game: Game[Any]
    stored: StoredGame
    state: Any
    moves: tuple[Move, ...] = ()
    # Those that the store is known to hold, so that a move writes only what it changes.
    records: frozenset[Record] = frozenset()

    @classmethod
    def begin(cls, game: Game[Any], stored: StoredGame) -> "Sitting":
        return cls(game, stored, game.start(stored.setup, stored.started_at))

    @property
    def turn(self) -> int:
        return len(self.moves)

    @property
    def moved_at(self) -> float:
        return self.moves[-1].at if self.moves else self.stored.started_at

    def seats_of(self, player: str | None) -> list[int]:
        return [i for i, seat in enumerate(self.stored.seats) if player and seat.player == player]

    def moves_of(self, seat: int) -> int:
        return sum(
            move.seat == seat and not move.by_referee and move.action != STOP for move in self.moves
        )

    def is_over(self, now: float) -> bool:
        ends_at = self.game.ends_at(self.state)
        return ends_at is not None and ends_at <= max(now, self.moved_at)

    def without_secrets(self, action: Json) -> Json:
        return {k: None if k in self.game.secret_fields else v for k, v in action.items()}

    def caught_up(self, stored: StoredGame, moves: Iterable[Move]) -> "Sitting":
        state, played = self.state, list(self.moves)
        for move in moves:
            state = self._apply(state, move)
            played.append(move)
        return Sitting(self.game, stored, state, tuple(played))

    def after(self, move: Move) -> tuple["Sitting", Outlook]:
        """Judge a move. The result holds only once the store has accepted it."""
        stored = self.stored._replace(revision=self.stored.revision + 1)
        sitting = self.caught_up(stored, [move])
        outlook = sitting.outlook()
        changed = [record for record in outlook.records if record not in self.records]
        held = frozenset(outlook.records)
        return sitting._replace(records=held), outlook._replace(records=changed)

    def view(self, seats: Iterable[int], now: float) -> Json:
        stored, viewer = self.stored, Viewer(frozenset(seats), self.stored.sealed)
        return {
            "id": stored.id,
            "game": stored.game,
            "turn": len(self.moves),
            "revision": stored.revision,
            "players": [
                {"name": seat.name, "computer": seat.computer, "mine": number in viewer.seats}
                for number, seat in enumerate(stored.seats)
            ],
            "awaited": self.game.awaited(self.state),
            "hinted": stored.hinted,
            "day": stored.day,
            "room": stored.room,
            **self.game.view(self.state, viewer, now),
        }

    def replay(self, seats: list[int], now: float) -> Iterator[Json]:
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
            if stored.seats[seat].player is None:
                continue
            records += [Record(seat, name, n, False) for name, n in standing.progress.items() if n]
            if standing.bests and not stored.hinted:
                bests, ranked = dict(standing.bests), standing.ranked and not stored.imported
                if stored.day:
                    bests[daily_record(stored.game, stored.day)] = standing.score
                records += [Record(seat, name, n, True, ranked) for name, n in bests.items()]
        moves = [self.moves_of(seat) for seat in range(len(standings))]
        return Outlook(self.game.ends_at(self.state), standings, moves, records)

    def _apply(self, state: Any, move: Move) -> Any:
        if move.action.get("stop") is not True or len(move.action) > 1:
            return self.game.apply(state, move)
        ends_at = self.game.ends_at(state)
        if ends_at is not None and ends_at <= move.at:
            raise Illegal(t("This game is over."))
        return self.game.stop(state, move.at)


def daily_record(game: str, day: str) -> str:
    return f"daily.{game}.{day}"
