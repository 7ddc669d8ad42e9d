"""The schema. Every change to it needs a migration; a test holds the two together."""

from parlour.hosts.server.storage.tables.columns import metadata
from parlour.hosts.server.storage.tables.play import (
    dailies,
    devices,
    games,
    helped,
    moves,
    papers,
    passes,
    players,
    profiles,
    records,
    seats,
    secrets,
    transfers,
)
from parlour.hosts.server.storage.tables.rooms import classes, members, pupils, rooms
from parlour.hosts.server.storage.tables.sweep import expired, uptime

__all__ = [
    "classes",
    "dailies",
    "devices",
    "expired",
    "games",
    "helped",
    "members",
    "metadata",
    "moves",
    "papers",
    "passes",
    "players",
    "profiles",
    "pupils",
    "records",
    "rooms",
    "seats",
    "secrets",
    "transfers",
    "uptime",
]
