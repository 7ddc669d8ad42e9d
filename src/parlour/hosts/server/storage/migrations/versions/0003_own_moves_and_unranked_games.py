"""Profiles; and marks for a referee's moves, unaided stars and results for no leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "profiles",
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("picture", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["device"], ["devices.token_hash"], name=op.f("fk_profiles_device"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_profiles_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("device", "id", name=op.f("pk_profiles")),
    )
    op.create_index(op.f("ix_profiles_player_id"), "profiles", ["player_id"])
    op.add_column("games", _flag("imported", sa.false()))
    op.add_column("moves", _flag("by_referee", sa.false()))
    op.add_column("records", _flag("ranked", sa.true()))
    op.add_column("seats", sa.Column("moves", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("hints", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE games SET hints = 1 WHERE hinted")
    op.execute(
        """
        INSERT INTO records (game_id, seat, name, player_id, value, best, listed)
        SELECT game_id, seat, replace(name, '.stars.', '.unaided.'), player_id, value, best, listed
        FROM records JOIN games ON games.id = game_id
        WHERE substr(name, 1, 13) = 'fields.stars.' AND NOT hinted
        """
    )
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
