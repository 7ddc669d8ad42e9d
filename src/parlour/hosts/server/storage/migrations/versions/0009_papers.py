"""What players keep beside their games, and daily puzzles of other levels and earlier days."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "papers",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_papers_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "name", name=op.f("pk_papers")),
    )
    op.add_column("games", sa.Column("day_level", sa.Text()))
    op.add_column(
        "games", sa.Column("late", sa.Boolean(), nullable=False, server_default=sa.false())
    )
