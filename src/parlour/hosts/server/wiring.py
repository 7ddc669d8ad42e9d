"""The one place where the games, the stores and the web meet."""

import time
from collections.abc import Mapping
from functools import partial

from fastapi import FastAPI

from parlour.classroom.service import Rooms
from parlour.classroom.storage.notices import notices_for
from parlour.classroom.storage.rooms import SqlRooms
from parlour.core.app import App, Stores
from parlour.core.game import AnyGame
from parlour.core.play.players import Players
from parlour.core.play.store import Clock
from parlour.hosts.server.asgi import create_app
from parlour.hosts.server.pool import Pool
from parlour.hosts.server.services import Services
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.games import SqlGames
from parlour.hosts.server.storage.players import SqlPlayers
from parlour.hosts.server.storage.records import SqlRecords
from parlour.hosts.server.storage.sweep import Sweep
from parlour.registry import GAMES, SUBJECTS


def build_services(
    database: Database,
    clock: Clock = time.time,
    registry: Mapping[str, AnyGame] = GAMES,
    *,
    limited: bool = True,
) -> Services:
    players, records, pool = SqlPlayers(database), SqlRecords(database), Pool()
    stores = Stores(SqlGames(database), players, records)
    app = App(stores, clock, records.secret, pool, registry, limited=limited)
    notices = notices_for(database)
    rooms = Rooms(app.games, app.coaching, SUBJECTS, SqlRooms(database), notices, limited=limited)
    return Services(app, Players(players, clock), rooms, pool, database.check, [rooms.run])


def build_app(
    settings: Settings,
    database: Database,
    clock: Clock = time.time,
    registry: Mapping[str, AnyGame] = GAMES,
) -> FastAPI:
    services = build_services(database, clock, registry, limited=settings.rate_limit)
    services.chores.append(Sweep(database, clock).run)
    if settings.warm_up:
        services.chores.append(
            partial(services.pool.warm_up, [partial(_warm_up, game) for game in registry.values()])
        )
    return create_app(services, settings.site)


def _warm_up(game: AnyGame) -> None:
    if adviser := game.adviser():
        adviser.warm_up()
