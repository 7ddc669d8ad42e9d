"""What the sweep remembers."""

from sqlalchemy import Double, Table, Text

from parlour.hosts.server.storage.tables.columns import metadata, required

# One row: for how long any server has run on this database.
uptime = Table(
    "uptime",
    metadata,
    required("id", Text, primary_key=True),
    required("seconds", Double),
    required("counted_at", Double),
)

expired = Table(
    "expired",
    metadata,
    # The name of a table, and a key in it.
    required("kind", Text, primary_key=True),
    required("id", Text, primary_key=True),
    required("at_uptime", Double),
)
