"""The puzzles with which a player has lately had help, and the teacher's time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

HOUR = 60 * 60
DAY = 24 * HOUR


def upgrade() -> None:
    op.create_table(
        "helped",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("puzzle", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_helped_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "puzzle", name=op.f("pk_helped")),
    )
    op.add_column(
        "games", sa.Column("unaided_turns", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "rooms", sa.Column("due_offset", sa.Integer(), nullable=False, server_default="0")
    )
    _find_time_zones()


def _find_time_zones() -> None:
    """Pages set homework for the last second of the teacher's day, which gives its zone away."""
    db, rooms = op.get_bind(), sa.table("rooms", *map(sa.column, ("code", "due_at", "due_offset")))
    dated = sa.select(rooms.c.code, rooms.c.due_at).where(rooms.c.due_at.is_not(None))
    for code, due_at in db.execute(dated).all():
        # Zones lie between 10 hours behind UTC and 14 ahead, at whole quarters of an hour.
        offset = (10 * HOUR - due_at - 1) % DAY - 10 * HOUR
        if offset % (HOUR // 4) == 0:
            db.execute(rooms.update().where(rooms.c.code == code).values(due_offset=int(offset)))
