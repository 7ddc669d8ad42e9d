"""Tells a referee's moves from a player's, and marks results that enter no leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", _flag("imported", sa.false()))
    op.add_column("moves", _flag("by_referee", sa.false()))
    op.add_column("records", _flag("ranked", sa.true()))
    op.add_column("seats", sa.Column("moves", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        """
        UPDATE seats SET moves = (
            SELECT count(*) FROM moves
            WHERE moves.game_id = seats.game_id AND moves.seat = seats.seat
        )
        """
    )


def _flag(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=default)
