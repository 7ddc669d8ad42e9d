"""Homework, the games behind each round of a race, and a round that waits for a removed racer."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# A racer's latest games in a room are those of its present series, one for each round that they
# have a result in, and one more if they are in the round under way.
RACERS = """
    SELECT rooms.code, rooms.series, rooms.round, rooms.status,
           members.number, members.player_id, members.results, members.game_id
    FROM rooms JOIN members ON members.room = rooms.code WHERE rooms.kind = 'race'
"""
NEWEST_FIRST = """
    SELECT games.id FROM games JOIN seats ON seats.game_id = games.id
    WHERE games.room = :room AND seats.player_id = :player
    ORDER BY games.started_at DESC, (games.id = :latest) DESC
"""


def upgrade() -> None:
    op.add_column("rooms", sa.Column("title", sa.Text(), nullable=False, server_default=""))
    op.add_column("rooms", sa.Column("due_at", sa.Double()))
    op.add_column("rooms", sa.Column("held_until", sa.Double(), nullable=False, server_default="0"))
    op.add_column("members", sa.Column("personal_code", sa.Text()))
    work = op.create_table(
        "work",
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("series", sa.Integer(), nullable=False),
        sa.Column("task", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("go", sa.Integer(), nullable=False, server_default="1"),
        sa.ForeignKeyConstraint(
            ["room"], ["rooms.code"], name=op.f("fk_work_room"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_work_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("room", "number", "series", "task", "go", name=op.f("pk_work")),
    )
    op.create_index(op.f("ix_work_game_id"), "work", ["game_id"])
    db = op.get_bind()
    for racer in db.execute(sa.text(RACERS).columns(results=sa.JSON())).all():
        rounds = [result[0] for result in racer.results]
        if racer.status == "playing" and racer.game_id:
            rounds.append(racer.round)
        whose = {"room": racer.code, "player": racer.player_id, "latest": racer.game_id}
        games = db.scalars(sa.text(NEWEST_FIRST), whose).all()
        place = {"room": racer.code, "number": racer.number, "series": racer.series}
        for task, game_id in zip(reversed(rounds), games, strict=False):
            db.execute(work.insert(), {**place, "task": task, "game_id": game_id})
