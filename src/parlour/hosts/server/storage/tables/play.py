"""Players, their games and their records."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    true,
)

from parlour.hosts.server.storage.tables.columns import metadata, part_of, required

secrets = Table(
    "secrets",
    metadata,
    required("name", Text, primary_key=True),
    required("value", Text),
)

players = Table(
    "players",
    metadata,
    required("id", Text, primary_key=True),
    # On the leaderboards.
    Column("name", Text),
    # When a device that holds them last came, to within a day.
    required("seen_at", Double, index=True),
    Column("nickname", Text),
    required("managed", Boolean, server_default=false()),
)

devices = Table(
    "devices",
    metadata,
    required("token_hash", Text, primary_key=True),
    # Whose turn it is at the device.
    part_of("player_id", "players.id", index=True),
    required("kind", Text, server_default=""),
    required("seen_at", Double, server_default="0", index=True),
)

profiles = Table(
    "profiles",
    metadata,
    part_of("device", "devices.token_hash", primary_key=True),
    required("id", Integer, primary_key=True),
    required("picture", Integer),
    part_of("player_id", "players.id", index=True),
    required("since", Double, server_default="0"),
    Index(None, "device", "player_id", unique=True),
)

passes = Table(
    "passes",
    metadata,
    part_of("holder", "players.id", primary_key=True),
    part_of("player_id", "players.id", primary_key=True, index=True),
    required("since", Double),
)

transfers = Table(
    "transfers",
    metadata,
    part_of("player_id", "players.id", primary_key=True),
    required("code_hash", Text, index=True),
    required("expires_at", Double),
    required("picture", Integer, server_default="0"),
)

games = Table(
    "games",
    metadata,
    required("id", Text, primary_key=True),
    required("game", Text),
    required("version", Integer),
    required("started_at", Double, index=True),
    required("revision", Integer),
    required("turn", Integer),
    required("moved_at", Double),
    Column("ends_at", Double),
    required("hinted", Boolean),
    Column("day", Text),
    Column("room", Text, index=True),
    required("sealed", Boolean),
    required("setup", JSON),
    required("imported", Boolean, server_default=false()),
    required("hints", Integer, server_default="0"),
    required("unaided_turns", Integer, server_default="0"),
    Column("day_level", Text),
    required("late", Boolean, server_default=false()),
)

seats = Table(
    "seats",
    metadata,
    part_of("game_id", "games.id", primary_key=True),
    required("seat", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("name", Text),
    Column("computer", Text),
    # A copy of the game's, so that one index gives a player's history in order.
    required("started_at", Double),
    required("score", Integer),
    required("done", Double),
    required("summary", JSON),
    # Those that the seat has made itself.
    required("moves", Integer, server_default="0"),
    Index(None, "player_id", "started_at"),
)

moves = Table(
    "moves",
    metadata,
    part_of("game_id", "games.id", primary_key=True),
    required("turn", Integer, primary_key=True),
    required("seat", Integer),
    required("action", JSON),
    required("drawn", JSON),
    required("at", Double),
    required("by_referee", Boolean, server_default=false()),
    sqlite_with_rowid=False,
)

records = Table(
    "records",
    metadata,
    part_of("game_id", "games.id", primary_key=True),
    required("seat", Integer, primary_key=True),
    required("name", Text, primary_key=True),
    part_of("player_id", "players.id"),
    required("value", Integer),
    required("best", Boolean),
    # Ranked, and of a player who has chosen a name: a leaderboard never has to skip a row.
    required("listed", Boolean),
    required("ranked", Boolean, server_default=true()),
    # A place on a leaderboard that was won here, before the game went on elsewhere.
    required("kept", Boolean, primary_key=True, server_default=false()),
    Index(None, "player_id", "name", "value"),
    Index(None, "name", "listed", "value"),
    sqlite_with_rowid=False,
)

# Keeps a player from beginning one day's puzzle twice.
dailies = Table(
    "dailies",
    metadata,
    part_of("player_id", "players.id", primary_key=True),
    required("game", Text, primary_key=True),
    required("day", Text, primary_key=True),
    part_of("game_id", "games.id", index=True),
)

helped = Table(
    "helped",
    metadata,
    part_of("player_id", "players.id", primary_key=True),
    required("puzzle", Text, primary_key=True),
    required("at", Double),
)

papers = Table(
    "papers",
    metadata,
    part_of("player_id", "players.id", primary_key=True),
    required("name", Text, primary_key=True),
    required("text", Text),
    required("at", Double),
)
