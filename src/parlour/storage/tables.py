"""The schema. Every change to it needs a migration; a test holds the two together."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _part_of(name: str, owner: str, **options: Any) -> Column[str]:
    """A reference whose row is deleted with its owner."""
    return Column(name, Text, ForeignKey(owner, ondelete="CASCADE"), nullable=False, **options)


secrets = Table(
    "secrets",
    metadata,
    _required("name", Text, primary_key=True),
    _required("value", Text),
)

players = Table(
    "players",
    metadata,
    _required("id", Text, primary_key=True),
    Column("name", Text),
    # When the player last began a game.
    _required("seen_at", Double, index=True),
)

devices = Table(
    "devices",
    metadata,
    _required("token_hash", Text, primary_key=True),
    _part_of("player_id", "players.id", index=True),
)

transfers = Table(
    "transfers",
    metadata,
    _part_of("player_id", "players.id", primary_key=True),
    _required("code_hash", Text, index=True),
    _required("expires_at", Double),
)

games = Table(
    "games",
    metadata,
    _required("id", Text, primary_key=True),
    _required("game", Text),
    _required("version", Integer),
    _required("started_at", Double, index=True),
    _required("revision", Integer),
    _required("turn", Integer),
    _required("moved_at", Double),
    Column("ends_at", Double),
    _required("hinted", Boolean),
    Column("day", Text),
    Column("room", Text, index=True),
    _required("sealed", Boolean),
    _required("setup", JSON),
)

seats = Table(
    "seats",
    metadata,
    _part_of("game_id", "games.id", primary_key=True),
    _required("seat", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("name", Text),
    Column("computer", Text),
    # A copy of the game's, so that one index gives a player's history in order.
    _required("started_at", Double),
    _required("score", Integer),
    _required("done", Double),
    _required("summary", JSON),
    Index(None, "player_id", "started_at"),
)

moves = Table(
    "moves",
    metadata,
    _part_of("game_id", "games.id", primary_key=True),
    _required("turn", Integer, primary_key=True),
    _required("seat", Integer),
    _required("action", JSON),
    _required("drawn", JSON),
    _required("at", Double),
    sqlite_with_rowid=False,
)

records = Table(
    "records",
    metadata,
    _part_of("game_id", "games.id", primary_key=True),
    _required("seat", Integer, primary_key=True),
    _required("name", Text, primary_key=True),
    _part_of("player_id", "players.id"),
    _required("value", Integer),
    _required("best", Boolean),
    # Whether the player has chosen a name: a leaderboard never has to skip the nameless.
    _required("listed", Boolean),
    Index(None, "player_id", "name", "value"),
    Index(None, "name", "listed", "value"),
    sqlite_with_rowid=False,
)

dailies = Table(
    "dailies",
    metadata,
    _part_of("player_id", "players.id", primary_key=True),
    _required("game", Text, primary_key=True),
    _required("day", Text, primary_key=True),
    _part_of("game_id", "games.id", index=True),
)

rooms = Table(
    "rooms",
    metadata,
    _required("code", Text, primary_key=True),
    _required("version", Integer),
    _required("changed_at", Double, index=True),
    _required("kind", Text),
    _required("game", Text),
    _required("options", JSON),
    _required("rounds", Integer),
    _required("places", Integer),
    _required("timed", Boolean),
    # The number of the member who hosts.
    _required("host", Integer),
    _required("status", Text),
    _required("round", Integer),
    _required("locked", Boolean),
    Column("pace", Double),
    Column("setup", JSON(none_as_null=True)),
)

members = Table(
    "members",
    metadata,
    _part_of("room", "rooms.code", primary_key=True),
    _required("number", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    _required("name", Text),
    _required("role", Text),
    Column("computer", Text),
    Column("pace", Double),
    _required("here_until", Double),
    _required("results", JSON),
    # Where the member sits in the latest round.
    Column("game_id", Text, ForeignKey("games.id", ondelete="SET NULL"), index=True),
    Column("seat", Integer),
)
