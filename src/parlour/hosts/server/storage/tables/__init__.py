"""The schema. Every change to it needs a migration; a test holds the two together."""

from parlour.hosts.server.storage.tables.columns import metadata
from parlour.hosts.server.storage.tables.play import (
    dailies,
    devices,
    games,
    helped,
    moves,
    players,
    profiles,
    records,
    seats,
    secrets,
    transfers,
)
from parlour.hosts.server.storage.tables.rooms import members, rooms

__all__ = [
    "dailies",
    "devices",
    "games",
    "helped",
    "members",
    "metadata",
    "moves",
    "players",
    "profiles",
    "records",
    "rooms",
    "seats",
    "secrets",
    "transfers",
]
