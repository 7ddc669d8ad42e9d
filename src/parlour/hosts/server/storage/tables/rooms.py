"""Rooms and their members, and classes and their pupils."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Table, Text, false

from parlour.hosts.server.storage.tables.columns import metadata, part_of, required

rooms = Table(
    "rooms",
    metadata,
    required("code", Text, primary_key=True),
    required("version", Integer),
    required("changed_at", Double, index=True),
    required("kind", Text),
    required("game", Text),
    required("options", JSON),
    required("rounds", Integer),
    required("places", Integer),
    required("timed", Boolean),
    Column("stand_in", Text, server_default="medium"),
    # The number of the member who hosts.
    required("host", Integer),
    required("status", Text),
    required("round", Integer),
    required("locked", Boolean),
    Column("pace", Double),
    Column("setup", JSON(none_as_null=True)),
    required("series", Integer, server_default="1"),
    required("key", Text, server_default=""),
    required("held_until", Double, server_default="0"),
    # Of homework.
    required("title", Text, server_default=""),
    Column("due_at", Double),
    required("due_offset", Integer, server_default="0"),
    # Of the class that it is set for.
    Column("class_code", Text, index=True),
    required("made_at", Double, server_default="0"),
)

members = Table(
    "members",
    metadata,
    part_of("room", "rooms.code", primary_key=True),
    required("number", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    required("name", Text),
    required("role", Text),
    Column("computer", Text),
    Column("pace", Double),
    required("here_until", Double),
    required("results", JSON),
    # Where the member sits in the latest round.
    Column("game_id", Text, ForeignKey("games.id", ondelete="SET NULL"), index=True),
    Column("seat", Integer),
    Column("deadline", Double),
    Column("benched", Text),
    required("name_fixed", Boolean, server_default=false()),
    Column("stands_in_for", Integer),
    Column("personal_code", Text),
)

# Of the series that a room has left behind. Those of its present one are with its members.
scoreboards = Table(
    "scoreboards",
    metadata,
    part_of("room", "rooms.code", primary_key=True),
    required("series", Integer, primary_key=True),
    required("kind", Text),
    required("game", Text),
    required("rounds", Integer),
    required("results", JSON),
)

# A member's games of each task of homework, or of each round of a race.
work = Table(
    "work",
    metadata,
    part_of("room", "rooms.code", primary_key=True),
    required("number", Integer, primary_key=True),
    required("series", Integer, primary_key=True),
    required("task", Integer, primary_key=True),
    part_of("game_id", "games.id", index=True),
    required("go", Integer, primary_key=True, server_default="1"),
)

classes = Table(
    "classes",
    metadata,
    required("code", Text, primary_key=True),
    required("name", Text),
    part_of("teacher", "players.id", index=True),
    required("teacher_key", Text),
    required("key", Text),
    required("is_open", Boolean),
    required("used_at", Double),
)

pupils = Table(
    "pupils",
    metadata,
    part_of("class_code", "classes.code", primary_key=True),
    required("number", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    required("name", Text),
    required("picture", Integer),
    required("cards", JSON),
    required("added_at", Double),
)
