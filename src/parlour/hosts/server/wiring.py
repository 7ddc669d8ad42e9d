"""The one place where the games, the stores and the web meet."""

import time
from collections.abc import Mapping
from functools import partial

from fastapi import FastAPI

from parlour.app import App, Stores
from parlour.cli.settings import Settings
from parlour.game import AnyGame
from parlour.play.players import Players
from parlour.play.store import Clock
from parlour.registry import GAMES, SUBJECTS
from parlour.server.asgi import create_app
from parlour.server.pool import Pool
from parlour.server.rooms.service import Rooms
from parlour.server.services import Services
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
