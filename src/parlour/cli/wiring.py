"""The one place where the games, the stores and the web meet."""

import time
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI

from parlour.cli.settings import Settings
from parlour.game import Game
from parlour.play.advice import Advice
from parlour.play.daily import Daily
from parlour.play.games import Games
from parlour.play.players import Players
from parlour.play.records import Records
from parlour.play.store import Clock
from parlour.registry import GAMES
from parlour.server.asgi import create_app
from parlour.server.rooms.service import Rooms
from parlour.server.services import Services
from parlour.server.site import Site
from parlour.server.storage.database import Database
from parlour.server.storage.games import SqlGames
from parlour.server.storage.notices import notices_for
from parlour.server.storage.players import SqlPlayers
from parlour.server.storage.records import SqlRecords
from parlour.server.storage.rooms import SqlRooms
from parlour.server.storage.sweep import Sweep


def build_services(
    database: Database,
    clock: Clock = time.time,
    registry: Mapping[str, Game[Any]] = GAMES,
    *,
    limited: bool = True,
) -> Services:
    records = SqlRecords(database)
    games = Games(registry, SqlGames(database), records, clock, limited=limited)
    advice = Advice(games)
    rooms = Rooms(games, advice, SqlRooms(database), notices_for(database), limited=limited)
    return Services(
        games,
        Players(SqlPlayers(database), clock),
        Records(games, records),
        Daily(games, records),
        advice,
        rooms,
        database.check,
        chores=[rooms.run],
    )


def build_app(
    settings: Settings,
    database: Database,
    clock: Clock = time.time,
    registry: Mapping[str, Game[Any]] = GAMES,
) -> FastAPI:
    services = build_services(database, clock, registry, limited=settings.rate_limit)
    services.chores.append(Sweep(database, clock).run)
    if settings.warm_up:
        services.chores.append(services.advice.warm_up)
    return create_app(services, Site(settings.loopback, settings.origin, settings.rate_limit))
