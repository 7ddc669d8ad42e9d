"""The puzzles with which a player has lately had help."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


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
