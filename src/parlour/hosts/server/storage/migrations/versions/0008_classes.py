"""Classes, with their pupils and their rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("teacher", sa.Text(), nullable=False),
        sa.Column("teacher_key", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["teacher"], ["players.id"], name=op.f("fk_classes_teacher"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_classes")),
    )
    op.create_index(op.f("ix_classes_teacher"), "classes", ["teacher"])
    op.create_table(
        "pupils",
        sa.Column("class_code", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("picture", sa.Integer(), nullable=False),
        sa.Column("cards", sa.JSON(), nullable=False),
        sa.Column("added_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_code"], ["classes.code"], name=op.f("fk_pupils_class_code"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_pupils_player_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("class_code", "number", name=op.f("pk_pupils")),
    )
    op.create_index(op.f("ix_pupils_player_id"), "pupils", ["player_id"])
    # No foreign key, as SQLite would have to copy the table, and drop its members on the way.
    op.add_column("rooms", sa.Column("class_code", sa.Text()))
    op.add_column("rooms", sa.Column("made_at", sa.Double(), nullable=False, server_default="0"))
    op.create_index(op.f("ix_rooms_class_code"), "rooms", ["class_code"])
