"""The one place where the features, the stores and the web meet."""

import time
from collections.abc import Sequence
from functools import partial

from starlette.applications import Starlette

from parlour.core.app import App, Stores
from parlour.core.feature import Feature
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
from parlour.registry import FEATURES


def build_services(
    database: Database,
    clock: Clock = time.time,
    features: Sequence[Feature] = FEATURES,
    *,
    limited: bool = True,
) -> Services:
    stored_players, records, pool = SqlPlayers(database), SqlRecords(database), Pool()
    stores = Stores(SqlGames(database), stored_players, records)
    app = App(features, stores, clock, records.secret, pool, limited=limited)
    players = Players(stored_players, app.profiles, app.merging, clock)
    app.add_parts(players, database)
    return Services(app, players, database, pool, Sweep(database, clock), limited)


def build_app(
    settings: Settings,
    database: Database,
    clock: Clock = time.time,
    features: Sequence[Feature] = FEATURES,
) -> Starlette:
    services = build_services(database, clock, features, limited=settings.rate_limit)
    services.chores.append(services.sweep.run)
    if settings.warm_up:
        works = [partial(_warm_up, game) for game in services.games.registry.values()]
        services.chores.append(partial(services.pool.warm_up, works))
    return create_app(services, settings.site)


def _warm_up(game: AnyGame) -> None:
    if adviser := game.adviser():
        adviser.warm_up()
