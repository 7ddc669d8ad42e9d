"""Writes a batch of moves, with all that follows from them. This is the hottest code there is."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, Dialect

from parlour.core.play.store import Judged
from parlour.hosts.server.storage.bulk import Bulk
from parlour.hosts.server.storage.tables import games, moves, records, seats
from parlour.refusal import changed_meanwhile

ADVANCE = """
    UPDATE games
    SET revision = new.revision + 1, turn = new.turn + 1,
        moved_at = new.moved_at, ends_at = new.ends_at
    FROM {new} WHERE games.id = new.id AND games.revision = new.revision
"""
APPEND = """
    INSERT INTO moves (game_id, turn, seat, action, drawn, at, by_referee) SELECT * FROM {new}
"""
RESCORE = """
    UPDATE seats SET score = new.score, done = new.done, summary = new.summary, moves = new.moves
    FROM {new} WHERE seats.game_id = new.game_id AND seats.seat = new.seat
"""
RECORD = """
    INSERT INTO records (game_id, player_id, seat, name, value, best, ranked, listed)
    SELECT new.*, new.ranked AND players.name IS NOT NULL
    FROM {new}, players WHERE players.id = new.player_id
    ON CONFLICT (game_id, seat, name, kept)
    DO UPDATE SET value = excluded.value, ranked = excluded.ranked, listed = excluded.listed
"""

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class MoveWriter:
    def __init__(self, dialect: Dialect) -> None:
        self._advance = Bulk(
            dialect, ADVANCE, list(games.c["id", "revision", "turn", "moved_at", "ends_at"])
        )
        self._append = Bulk(
            dialect,
            APPEND,
            list(moves.c["game_id", "turn", "seat", "action", "drawn", "at", "by_referee"]),
        )
        self._rescore = Bulk(
            dialect, RESCORE, list(seats.c["game_id", "seat", "score", "done", "summary", "moves"])
        )
        self._record = Bulk(
            dialect,
            RECORD,
            list(records.c["game_id", "player_id", "seat", "name", "value", "best", "ranked"]),
        )

    def write(self, db: Connection, batch: Sequence[Judged]) -> None:
        """Raises `Conflict` if any of the games has changed since its move was judged."""
        advances, made, standings, reached = [], [], [], []
        # In one order everywhere, so that two processes seldom deadlock.
        for stored, turn, move, outlook in sorted(batch, key=lambda judged: judged.stored.id):
            game = stored.id
            advances.append((game, stored.revision, turn, move.at, outlook.ends_at))
            made.append(
                (
                    game,
                    turn,
                    move.seat,
                    _json(move.action),
                    _json(move.drawn),
                    move.at,
                    move.by_referee,
                )
            )
            for seat, standing in enumerate(outlook.standings):
                standings.append(
                    (
                        game,
                        seat,
                        standing.score,
                        standing.done,
                        _json(standing.summary),
                        outlook.moves[seat],
                    )
                )
            for record in outlook.records:
                reached.append((game, stored.seats[record.seat].player, *record))
        if self._advance.write(db, advances) != len(batch):
            raise changed_meanwhile()
        self._append.write(db, made)
        self._rescore.write(db, standings)
        self._record.write(db, reached)
