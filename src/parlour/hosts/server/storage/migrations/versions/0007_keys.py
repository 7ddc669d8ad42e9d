"""Devices hold keys to players, and a member of homework is a player of their own."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# A device with one player had no row of its own among the profiles.
FIRST_PROFILES = """
    INSERT INTO profiles (device, id, picture, player_id)
    SELECT token_hash, 1, 0, player_id FROM devices
    WHERE NOT EXISTS (SELECT 1 FROM profiles WHERE profiles.device = devices.token_hash)
"""
LAST_MOVES = """
    UPDATE players SET seen_at = latest.at
    FROM (SELECT seats.player_id, max(games.moved_at) AS at
          FROM seats JOIN games ON games.id = seats.game_id GROUP BY seats.player_id) AS latest
    WHERE latest.player_id = players.id AND latest.at > players.seen_at
"""
DEVICES_SEEN = """
    UPDATE devices SET seen_at = latest.at
    FROM (SELECT profiles.device, max(players.seen_at) AS at
          FROM profiles JOIN players ON players.id = profiles.player_id
          GROUP BY profiles.device) AS latest
    WHERE latest.device = devices.token_hash
"""
PLAYERS_SEEN = """
    UPDATE players SET seen_at = latest.at
    FROM (SELECT profiles.player_id, max(devices.seen_at) AS at
          FROM profiles JOIN devices ON devices.token_hash = profiles.device
          GROUP BY profiles.player_id) AS latest
    WHERE latest.player_id = players.id
"""
MEMBERS = """
    SELECT members.room, members.number, members.player_id AS holder,
           coalesce(players.seen_at, rooms.changed_at) AS seen_at
    FROM members JOIN rooms ON rooms.code = members.room
    LEFT JOIN players ON players.id = members.player_id
    WHERE members.personal_code IS NOT NULL
"""
THEIR_GAMES = "game_id IN (SELECT game_id FROM work WHERE room = :room AND number = :number)"
SET_APART = (
    "INSERT INTO players (id, seen_at, managed) VALUES (:own, :seen_at, true)",
    "UPDATE members SET player_id = :own WHERE room = :room AND number = :number",
    f"UPDATE seats SET player_id = :own WHERE {THEIR_GAMES}",
    f"UPDATE records SET player_id = :own, listed = false WHERE {THEIR_GAMES}",
    "INSERT INTO passes SELECT id, :own, :seen_at FROM players WHERE id = :holder",
)
# Only a room seats two players in one game.
NAMES_OF_CLOSED_ROOMS = """
    UPDATE seats SET name = NULL WHERE computer IS NULL AND game_id IN (
        SELECT games.id FROM games JOIN seats ON seats.game_id = games.id WHERE games.room IS NULL
        GROUP BY games.id HAVING count(DISTINCT seats.player_id) > 1)
"""


def upgrade() -> None:
    op.add_column("players", sa.Column("nickname", sa.Text()))
    _add("players", "managed", sa.Boolean(), sa.false())
    _add("devices", "kind", sa.Text(), "")
    _add("devices", "seen_at", sa.Double(), "0")
    _add("profiles", "since", sa.Double(), "0")
    _add("transfers", "picture", sa.Integer(), "0")
    op.create_index(op.f("ix_devices_seen_at"), "devices", ["seen_at"])
    op.create_index(
        op.f("ix_profiles_device_player_id"), "profiles", ["device", "player_id"], unique=True
    )
    _create_tables()
    _add("records", "kept", sa.Boolean(), sa.false())
    # SQLite 3.40 calls a table without rowids damaged unless its key's columns come first.
    with op.batch_alter_table(
        "records",
        table_kwargs={"sqlite_with_rowid": False},
        partial_reordering=[("name", "kept", "player_id")],
    ) as records:
        records.drop_constraint(op.f("pk_records"), type_="primary")
        records.create_primary_key(op.f("pk_records"), ["game_id", "seat", "name", "kept"])
    for sql in (FIRST_PROFILES, LAST_MOVES, DEVICES_SEEN, PLAYERS_SEEN, NAMES_OF_CLOSED_ROOMS):
        op.execute(sql)
    db = op.get_bind()
    found = db.execute(sa.text(MEMBERS)).mappings()
    if members := [{**member, "own": secrets.token_hex(10)} for member in found]:
        for sql in SET_APART:
            db.execute(sa.text(sql), members)


def _add(table: str, name: str, kind: Any, default: Any) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))


def _create_tables() -> None:
    op.create_table(
        "passes",
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [column], ["players.id"], name=op.f(f"fk_passes_{column}"), ondelete="CASCADE"
            )
            for column in ("holder", "player_id")
        ),
        sa.PrimaryKeyConstraint("holder", "player_id", name=op.f("pk_passes")),
    )
    op.create_index(op.f("ix_passes_player_id"), "passes", ["player_id"])
    op.create_table(
        "uptime",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("counted_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uptime")),
    )
    op.create_table(
        "expired",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("at_uptime", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "id", name=op.f("pk_expired")),
    )
