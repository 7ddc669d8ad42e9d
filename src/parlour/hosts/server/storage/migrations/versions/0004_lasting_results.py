"""Keeps a room's earlier results and its host's choices, and gives its link a key."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("series", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("rooms", sa.Column("key", sa.Text(), nullable=False, server_default=""))
    op.add_column("rooms", sa.Column("stand_in", sa.Text(), server_default="medium"))
    op.add_column("members", sa.Column("deadline", sa.Double()))
    op.add_column("members", sa.Column("benched", sa.Text()))
    op.add_column(
        "members", sa.Column("name_fixed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("members", sa.Column("stands_in_for", sa.Integer()))
    op.create_table(
        "scoreboards",
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("series", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("results", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["room"], ["rooms.code"], name=op.f("fk_scoreboards_room"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("room", "series", name=op.f("pk_scoreboards")),
    )
    op.execute("UPDATE members SET name_fixed = (CAST(results AS TEXT) <> '[]')")
    db = op.get_bind()
    codes = db.scalars(sa.text("SELECT code FROM rooms")).all()
    if keys := [{"code": code, "key": secrets.token_hex(10)} for code in codes]:
        db.execute(sa.text('UPDATE rooms SET "key" = :key WHERE code = :code'), keys)
