"""Writes a batch of moves, with all that follows from them. This is the hottest code there is."""

from collections.abc import Sequence

from pydantic_core import to_json
from sqlalchemy import Connection

from parlour.play.store import Judged
from parlour.refusal import Conflict
from parlour.text import t

# In SQL that both databases read, as SQLAlchemy's own handling of each row costs more than this.
ADVANCE = """
    UPDATE games SET revision = revision + 1, turn = ?, moved_at = ?, ends_at = ?
    WHERE id = ? AND revision = ?
"""
APPEND = """
    INSERT INTO moves (game_id, turn, seat, action, drawn, at, by_referee)
    VALUES (?, ?, ?, ?, ?, ?, ?)
"""
RESCORE = """
    UPDATE seats SET score = ?, done = ?, summary = ?, moves = ? WHERE game_id = ? AND seat = ?
"""
RECORD = """
    INSERT INTO records (game_id, seat, name, value, best, ranked, listed, player_id)
    SELECT ?, ?, ?, ?, ?, ?, ? AND name IS NOT NULL, id FROM players WHERE id = ?
    ON CONFLICT (game_id, seat, name)
    DO UPDATE SET value = excluded.value, ranked = excluded.ranked, listed = excluded.listed
"""


def write_moves(db: Connection, batch: Sequence[Judged]) -> None:
    """Raises `Conflict` if any of the games has changed since its move was judged."""
    advances, made, standings, reached = [], [], [], []
    # In one order everywhere, so that two processes seldom deadlock.
    for stored, turn, move, outlook in sorted(batch, key=lambda judged: judged.stored.id):
        game, action, drawn = stored.id, _json(move.action), _json(move.drawn)
        advances.append((turn + 1, move.at, outlook.ends_at, game, stored.revision))
        made.append((game, turn, move.seat, action, drawn, move.at, move.by_referee))
        for seat, (standing, moves) in enumerate(
            zip(outlook.standings, outlook.moves, strict=True)
        ):
            summary = _json(standing.summary)
            standings.append((standing.score, standing.done, summary, moves, game, seat))
        for record in outlook.records:
            reached.append((game, *record, record.ranked, stored.seats[record.seat].player))
    if _write(db, ADVANCE, advances) != len(batch):
        raise Conflict(t("Something else changed this just now. Please try again."))
    _write(db, APPEND, made)
    _write(db, RESCORE, standings)
    _write(db, RECORD, reached)


def _write(db: Connection, sql: str, rows: Sequence[tuple[object, ...]]) -> int:
    """How many of the table's rows were changed."""
    mark = "?" if db.dialect.paramstyle == "qmark" else "%s"
    return db.exec_driver_sql(sql.replace("?", mark), rows).rowcount if rows else 0


def _json(value: object) -> str:
    return to_json(value).decode()
