"""One game with its seats and moves, replayed to the present."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from parlour.game import Game, Json, Move, Viewer
from parlour.play.store import Outlook, Record, StoredGame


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

    def is_over(self, now: float) -> bool:
        ends_at = self.game.ends_at(self.state)
        return ends_at is not None and ends_at <= max(now, self.moved_at)

    def without_secrets(self, action: Json) -> Json:
        return {k: None if k in self.game.secret_fields else v for k, v in action.items()}

    def caught_up(self, stored: StoredGame, moves: Iterable[Move]) -> "Sitting":
        state, played = self.state, list(self.moves)
        for move in moves:
            state = self.game.apply(state, move)
            played.append(move)
        return Sitting(self.game, stored, state, tuple(played))

    def after(self, move: Move) -> tuple["Sitting", Outlook]:
        """Judge a move. The result holds only once the store has accepted it."""
        state = self.game.apply(self.state, move)
        stored = self.stored._replace(revision=self.stored.revision + 1)
        outlook = self._outlook(state)
        changed = [record for record in outlook.records if record not in self.records]
        sitting = Sitting(self.game, stored, state, (*self.moves, move), frozenset(outlook.records))
        return sitting, Outlook(outlook.ends_at, outlook.standings, changed)

    def outlook(self) -> Outlook:
        return self._outlook(self.state)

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

    def replay(self, seats: list[int]) -> Iterator[Json]:
        """The view at the start, and after each move."""
        past = Sitting.begin(self.game, self.stored)
        yield past.view(seats, past.moved_at)
        for move in self.moves:
            past = past.caught_up(self.stored, [move])
            yield past.view(seats, move.at)

    def _outlook(self, state: Any) -> Outlook:
        stored, standings = self.stored, self.game.standings(state)
        records: list[Record] = []
        for seat, standing in enumerate(standings):
            if stored.seats[seat].player is None:
                continue
            progress, bests = standing.progress, standing.bests
            records += [Record(seat, name, n, False) for name, n in progress.items() if n]
            if bests and not stored.hinted:
                records += [Record(seat, name, n, True) for name, n in bests.items()]
                if stored.day:
                    name = daily_record(stored.game, stored.day)
                    records.append(Record(seat, name, standing.score, True))
        return Outlook(self.game.ends_at(state), standings, records)


def daily_record(game: str, day: str) -> str:
    return f"daily.{game}.{day}"
